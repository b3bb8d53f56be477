// The function table of an indexed file, written a few buckets at a time.
import { bucketCountFor, chainItems, headsByteLength } from "@profkit/llvm-support/kernel/hash-table";
import { fail } from "@profkit/primitives/kernel/host";
import { BITMAPS_SINCE, FULL_BUCKET, PACKED_BITMAPS_SINCE } from "../src/kernel-constants";
import { padded } from "./input";
import { Table } from "./table";
import { writeValueBlock } from "./value-block";
import { Arena, newArena, Vector } from "./vector";

const MAX_ITEMS_IN_BUCKET: usize = 0xffff;
const PIECE_BYTES: usize = 1 << 17;
const BUCKETS_WARMED: usize = 64;

let version: i32 = 0;
let table = changetype<Table>(0);
let rows = changetype<Vector>(0);
/** Where each name's rows begin among `rows`, with their end as a last cell. */
let firsts = changetype<Vector>(0);
let heads: usize = 0;
let next: usize = 0;
let bucketCount: usize = 0;
/** Only keeps the loads of `warmUp` alive. */
const sink = memory.data(4);

/** clang takes one record of a name and hash, and a site's first values for its hottest. */
export function isFitToWrite(source: Table, sortedRows: Vector): bool {
  for (let i: usize = 1; i < source.length; i++) {
    const row = sortedRows.get32(i);
    const before = sortedRows.get32(i - 1);
    const sameName = source.nameHashes.get64(row) === source.nameHashes.get64(before);
    if (sameName && source.hashes.get64(row) === source.hashes.get64(before)) return false;
  }
  for (let site: usize = 1; site < source.entryStarts.length32; site++) {
    for (let entry = source.entryStarts.get32(site - 1) + 1; entry < source.entryStarts.get32(site); entry++) {
      if (source.entries.get64(2 * entry + 1) > source.entries.get64(2 * entry - 1)) return false;
    }
  }
  return true;
}

/** Puts the names into buckets, and returns how many there are. */
export function beginBuckets(arena: Arena, source: Table, sortedRows: Vector, fileVersion: i32): usize {
  version = fileVersion;
  table = source;
  rows = sortedRows;
  firsts = arena.vector();
  firsts.reserve(u64(rows.byteLength) + 4);
  const hashes = arena.vector();
  hashes.reserve(table.nameHashes.byteLength);
  for (let i: usize = 0; i < table.length; i++) {
    const hash = table.nameHashes.get64(rows.get32(i));
    if (i > 0 && hash === hashes.get64(hashes.length64 - 1)) continue;
    firsts.push32(i);
    hashes.push64(hash);
  }
  firsts.push32(table.length);
  const count = hashes.length64;
  heads = arena.zeros(headsByteLength(count));
  next = arena.vector().extend(4 * u64(count));
  bucketCount = bucketCountFor(count);
  chainItems(hashes.data, count, heads, next);
  return count;
}

export function countBuckets(): usize {
  return bucketCount;
}

/**
 * Replaces `out` with the next buckets, which will lie at `fileOffset`, and appends their offsets. Returns false if
 * none was left.
 */
export function writeBuckets(out: Vector, offsets: Vector, fileOffset: f64): bool {
  const first = offsets.length64;
  out.byteLength = 0;
  offsets.reserve(8 * u64(bucketCount - first));
  while (offsets.length64 < bucketCount && out.byteLength < PIECE_BYTES) {
    if (offsets.length64 % BUCKETS_WARMED === 0 && table.length > 0) warmUp(offsets.length64);
    const head = load<usize>(heads + 4 * offsets.length64);
    offsets.push64(head === 0 ? 0 : u64(fileOffset) + out.byteLength);
    if (head !== 0) writeBucket(out, head);
  }
  return offsets.length64 > first;
}

// Buckets take rows at random, and each row lies in ten columns. Loads that wait for nothing miss the cache together.
function warmUp(firstBucket: usize): void {
  let sum: usize = 0;
  for (let bucket = firstBucket; bucket < min(firstBucket + BUCKETS_WARMED, bucketCount); bucket++) {
    const link = load<usize>(heads + 4 * bucket);
    const name = link - usize(link !== 0);
    const row = rows.get32(firsts.get32(name));
    sum += load<usize>(next + 4 * name) + usize(table.nameHashes.get64(row) + table.hashes.get64(row));
    sum += load<usize>(table.nameAt(row)) + load<usize>(table.countersAt(row)) + table.counterCounts.get32(row);
    sum += table.bitmapLengths.get32(row) + table.firstSite(row, 0);
  }
  store<usize>(sink, sum);
}

function writeBucket(out: Vector, head: usize): void {
  const start = out.byteLength;
  let count: usize = 0;
  out.extend(2);
  for (let link = head; link !== 0; link = load<usize>(next + 4 * (link - 1)), count++) writeItem(out, link - 1);
  if (count > MAX_ITEMS_IN_BUCKET) fail(FULL_BUCKET, 0, count, 0);
  store<u16>(out.data + start, count);
}

function writeItem(out: Vector, name: usize): void {
  const first = firsts.get32(name);
  const count = firsts.get32(name + 1) - first;
  const row = rows.get32(first);
  out.push64(table.nameHashes.get64(row));
  out.push64(table.nameLength(row));
  const lengthAt = out.byteLength;
  out.push64(0);
  out.append(table.nameAt(row), table.nameLength(row));
  const dataStart = out.byteLength;
  if (count === 1) writeRecord(out, row);
  else writeInLlvmOrder(out, first, count);
  store<u64>(out.data + lengthAt, out.byteLength - dataStart);
}

// llvm-profdata 19 and later write the records of one name in the order of a small open-addressed table of their
// hashes. Readers accept any order; this one makes our files equal LLVM's.
function writeInLlvmOrder(out: Vector, first: usize, count: usize): void {
  let slotCount: usize = count < 3 ? 4 : 64;
  while (count * 4 >= slotCount * 3) slotCount *= 2;
  const scratch = newArena();
  const slots = scratch.zeros(4 * u64(slotCount));
  for (let i = first; i < first + count; i++) {
    const mixed = table.hashes.get64(rows.get32(i)) * ((u64(0xbf58476d) << 32) | 0x1ce4e5b9);
    let slot = usize(mixed ^ (mixed >> 31)) & (slotCount - 1);
    for (let step: usize = 1; load<usize>(slots + 4 * slot) !== 0; step++) slot = (slot + step) & (slotCount - 1);
    store<usize>(slots + 4 * slot, rows.get32(i) + 1);
  }
  for (let slot: usize = 0; slot < slotCount; slot++) {
    if (load<usize>(slots + 4 * slot) !== 0) writeRecord(out, load<usize>(slots + 4 * slot) - 1);
  }
  scratch.free();
}

function writeRecord(out: Vector, row: usize): void {
  out.push64(table.hashes.get64(row));
  out.push64(table.counterCounts.get32(row));
  out.append(table.countersAt(row), 8 * table.counterCounts.get32(row));
  if (version >= BITMAPS_SINCE) writeBitmap(out, row);
  writeValueBlock(out, table, row, true);
}

function writeBitmap(out: Vector, row: usize): void {
  const length = table.bitmapLengths.get32(row);
  const bitmap = length === 0 ? table.bitmaps.data : table.bitmaps.data + table.bitmapStarts.get32(row);
  out.push64(length);
  if (version >= PACKED_BITMAPS_SINCE) {
    const uniformityLength = 0;
    out.append(bitmap, length);
    out.zeros(padded(length) - length);
    out.push64(uniformityLength);
  } else {
    for (let i: usize = 0; i < length; i++) out.push64(load<u8>(bitmap + i));
  }
}
