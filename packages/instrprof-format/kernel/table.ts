import { nameWord, nameWordCount, sortRows } from "@profkit/llvm-support/kernel/sort";
import { VALUE_KINDS } from "../src/kernel-constants";
import { Arena, Vector } from "./vector";

/** A `FunctionTable`, column for column. src/table-kernel.ts relies on the order of the fields. */
@unmanaged
export class Table {
  nameBytes: Vector;
  /** Two cells a row: a start in `nameBytes` and a length. */
  nameSpans: Vector;
  nameHashes: Vector;
  hashes: Vector;
  counterStarts: Vector;
  counterCounts: Vector;
  bitmapStarts: Vector;
  bitmapLengths: Vector;
  siteStarts: Vector;
  counters: Vector;
  bitmaps: Vector;
  entryStarts: Vector;
  entries: Vector;

  @inline get length(): usize {
    return this.hashes.length64;
  }

  @inline get totalSites(): usize {
    return this.firstSite(this.length, 0);
  }

  @inline nameAt(row: usize): usize {
    return this.nameBytes.data + this.nameSpans.get32(2 * row);
  }

  @inline nameLength(row: usize): usize {
    return this.nameSpans.get32(2 * row + 1);
  }

  @inline countersAt(row: usize): usize {
    return this.counters.data + 8 * this.counterStarts.get32(row);
  }

  /** With `VALUE_KINDS` for a kind, the end of the row's sites. */
  @inline firstSite(row: usize, kind: usize): usize {
    return this.siteStarts.get32(row * VALUE_KINDS + kind);
  }

  @inline siteCount(row: usize, kind: usize): usize {
    return this.firstSite(row, kind + 1) - this.firstSite(row, kind);
  }

  @inline hasSites(row: usize): bool {
    return this.firstSite(row, VALUE_KINDS) !== this.firstSite(row, 0);
  }
}

export function newTable(arena: Arena): Table {
  const fields = arena.zeros(offsetof<Table>());
  for (let at: usize = 0; at < offsetof<Table>(); at += 4) store<Vector>(fields + at, arena.vector());
  clearTable(changetype<Table>(fields));
  return changetype<Table>(fields);
}

export function clearTable(table: Table): void {
  for (let at: usize = 0; at < offsetof<Table>(); at += 4) load<Vector>(changetype<usize>(table) + at).byteLength = 0;
  table.siteStarts.push32(0);
  table.entryStarts.push32(0);
}

/** A table that shares another's rows, and has counters, bitmaps and values of its own. */
export function newRunOf(arena: Arena, layout: Table): Table {
  const fields = arena.zeros(offsetof<Table>());
  for (let at: usize = 0; at < offsetof<Table>(); at += 4) {
    const isShared = at < offsetof<Table>("counters");
    store<Vector>(fields + at, isShared ? load<Vector>(changetype<usize>(layout) + at) : arena.vector());
  }
  return changetype<Table>(fields);
}

/** The numbers below `count`, in the order that `sortRows` gives them. */
export function sortedNumbers(arena: Arena, count: usize, wordOf: (row: usize, depth: usize) => u64): Vector {
  const rows = arena.vector();
  rows.extend(4 * u64(count));
  for (let row: usize = 0; row < count; row++) rows.set32(row, row);
  sortRows(rows.data, arena.vector().extend(8 * u64(count)), count, wordOf);
  return rows;
}

let sorted = changetype<Table>(0);

/** A table's rows by name, as bytes, and then by hash. */
export function sortedRows(arena: Arena, table: Table): Vector {
  sorted = table;
  return sortedNumbers(arena, table.length, (row: usize, depth: usize): u64 => wordOfRow(sorted, row, depth));
}

/** The key of that order. */
export function wordOfRow(table: Table, row: usize, depth: usize): u64 {
  const byteLength = table.nameLength(row);
  const words = nameWordCount(byteLength);
  if (depth < words) return nameWord(table.nameAt(row), byteLength, depth);
  return depth === words ? table.hashes.get64(row) : u64(row);
}
