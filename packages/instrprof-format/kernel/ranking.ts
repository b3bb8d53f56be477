import { nameWord, nameWordCount } from "@profkit/llvm-support/kernel/sort";
import { sortedNumbers, Table } from "./table";
import { Arena, Vector } from "./vector";

let ranked = changetype<Table>(0);

/** The rows of a table that has only names and hashes: by falling hash, and then by name. */
export function rankedRows(arena: Arena, table: Table): Vector {
  ranked = table;
  return sortedNumbers(arena, table.length, (row: usize, depth: usize): u64 => {
    if (depth === 0) return ~ranked.hashes.get64(row);
    const byteLength = ranked.nameLength(row);
    return depth <= nameWordCount(byteLength) ? nameWord(ranked.nameAt(row), byteLength, depth - 1) : u64(row);
  });
}
