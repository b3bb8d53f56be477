// One copy of each name that raw files have brought, by hash. It spares decoding the names of another binary again.
import { hashNames } from "@profkit/llvm-support/kernel/md5";
import { ABSENT, KeyIndex, newKeyIndex } from "./key-index";
import { Table } from "./table";
import { Arena, newArena, Vector } from "./vector";

const SEPARATOR: i8 = 1;

@unmanaged
export class NameTable {
  bytes: Vector;
  /** A start and a length for each key. */
  spans: Vector;
  index: KeyIndex;

  /** Keeps the new ones of the names at `spans`, which are addresses and lengths, and writes each one's hash. */
  learn(spans: usize, count: usize, hashes: usize): void {
    hashNames(spans, count, hashes);
    for (let name: usize = 0; name < count; name++) {
      if (this.index.add(load<u64>(hashes + 8 * name), 0) < this.spans.length64) continue;
      const byteLength = load<usize>(spans + 8 * name, 4);
      this.spans.push32(this.bytes.byteLength);
      this.spans.push32(byteLength);
      this.bytes.append(load<usize>(spans + 8 * name), byteLength);
    }
  }
}

export function newNameTable(arena: Arena): NameTable {
  const names = changetype<NameTable>(arena.zeros(offsetof<NameTable>()));
  names.bytes = arena.vector();
  names.spans = arena.vector();
  names.index = newKeyIndex(arena);
  return names;
}

/** Makes room for a first binary's names in one step. */
export function expectNames(names: NameTable, count: usize, byteLength: usize): void {
  if (names.index.length > 0) return;
  names.index.reserve(count);
  names.spans.reserve(8 * u64(count));
  names.bytes.reserve(u64(byteLength) + 16);
}

/** Learns the names of one blob. */
export function learnJoinedNames(names: NameTable, joined: Vector): void {
  const scratch = newArena();
  const spans = scratch.vector();
  const limit = joined.data + joined.byteLength;
  for (let start = joined.data; start < limit; ) {
    const end = nextSeparator(start, limit);
    if (end > start) {
      spans.push32(start);
      spans.push32(end - start);
    }
    start = end + 1;
  }
  names.learn(spans.data, spans.length64, scratch.vector().extend(spans.byteLength));
  scratch.free();
}

/** Learns names that follow one another in `packed`, and appends their hashes. */
export function learnPackedNames(names: NameTable, packed: Vector, lengths: Vector, hashes: Vector): void {
  const scratch = newArena();
  const spans = scratch.vector();
  for (let name: usize = 0, at = packed.data; name < lengths.length32; at += lengths.get32(name++)) {
    spans.push32(at);
    spans.push32(lengths.get32(name));
  }
  names.learn(spans.data, spans.length64, hashes.extend(spans.byteLength));
  scratch.free();
}

/** Names a table's rows, from the first that has no name, while their hashes are known. Returns how many have one. */
export function nameRows(names: NameTable, table: Table): usize {
  const spans = table.nameSpans;
  table.nameBytes = names.bytes;
  spans.reserve(table.nameHashes.byteLength - spans.byteLength);
  while (spans.length64 < table.length) {
    const name = names.index.find(table.nameHashes.get64(spans.length64), 0);
    if (name === ABSENT) break;
    spans.push64(names.spans.get64(name));
  }
  return spans.length64;
}

function nextSeparator(start: usize, limit: usize): usize {
  for (let at = start; at < limit; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(SEPARATOR)));
    if (found !== 0) return min(at + usize(ctz(found)), limit);
  }
  return limit;
}
