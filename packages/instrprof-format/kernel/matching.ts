// What comparing two tables needs.
import { nameWord, nameWordCount } from "@profkit/llvm-support/kernel/sort";
import { KeyIndex, newKeyIndex } from "./key-index";
import { sortedNumbers, Table } from "./table";
import { Arena, Vector } from "./vector";

export function newNumbering(arena: Arena, expectedKeys: usize): KeyIndex {
  const index = newKeyIndex(arena);
  index.reserve(expectedKeys);
  return index;
}

/** Replaces `numbers` with the number of each key, and returns how many keys there are. `seconds` may be empty. */
export function numberKeys(index: KeyIndex, firsts: Vector, seconds: Vector, numbers: Vector): usize {
  numbers.byteLength = 0;
  for (let row: usize = 0, seen: usize = 0; row < firsts.length64; row++) {
    if (row === seen)
      seen = index.lookAhead(firsts.data, seconds.byteLength === 0 ? 0 : seconds.data, row, firsts.length64);
    numbers.push32(index.add(firsts.get64(row), seconds.byteLength === 0 ? 0 : seconds.get64(row)));
  }
  return index.length;
}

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
