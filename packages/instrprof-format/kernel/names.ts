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

  /** Whether a name is new, in which case the caller gives it its span. */
  @inline add(hash: u64): bool {
    return this.index.add(hash, 0) === this.spans.length64;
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
  const hashes = scratch.vector().extend(spans.byteLength);
  hashNames(spans.data, spans.length64, hashes);
  for (let name: usize = 0, seen: usize = 0; name < spans.length64; name++) {
    if (name === seen) seen = names.index.lookAhead(hashes, 0, name, spans.length64);
    if (names.add(load<u64>(hashes + 8 * name))) keepCopy(names, spans.get32(2 * name), spans.get32(2 * name + 1));
  }
  scratch.free();
}

function keepCopy(names: NameTable, name: usize, byteLength: usize): void {
  names.spans.push32(names.bytes.byteLength);
  names.spans.push32(byteLength);
  names.bytes.append(name, byteLength);
}

export function bytesOfNames(names: NameTable): Vector {
  return names.bytes;
}

/**
 * Learns the names in the bytes that were last appended to the table's own, and appends their hashes. Returns false
 * if a span lies outside those bytes.
 */
export function learnAppendedNames(names: NameTable, byteLength: usize, spans: Vector, hashes: Vector): bool {
  const start = names.bytes.byteLength - byteLength;
  const known = names.index.length;
  const count = spans.length64;
  const added = hashes.extend(spans.byteLength);
  for (let name: usize = 0; name < count; name++) {
    if (u64(spans.get32(2 * name)) + spans.get32(2 * name + 1) > u64(byteLength)) return false;
    store<u64>(added + 8 * name, spans.get64(name) + names.bytes.data + start);
  }
  hashNames(added, count, added);
  if (known === 0) names.index.reserve(count);
  for (let name: usize = 0, seen: usize = 0; name < count; name++) {
    if (name === seen) seen = names.index.lookAhead(added, 0, name, count);
    if (names.add(load<u64>(added + 8 * name))) names.spans.push64(spans.get64(name) + start);
  }
  if (names.index.length === known) names.bytes.byteLength = start;
  return true;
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
