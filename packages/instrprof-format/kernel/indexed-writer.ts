// The function table of an indexed file. Buckets take rows at random, and each row lies in ten columns. So every name is
// first given its place, and each piece of the file is then filled in the order of the rows.
import { fail } from "@profkit/primitives/kernel/host";
import { inSteps } from "@profkit/primitives/kernel/steps";
import { BITMAPS_SINCE, FILE_TOO_LARGE, FULL_BUCKET, PACKED_BITMAPS_SINCE } from "../src/kernel-constants";
import { IndexedOrder, orderForIndexed } from "./indexed-order";
import { padded } from "./input";
import { Table } from "./table";
import { valueBlockSize, writeValueBlock } from "./value-block";
import { Arena, Vector } from "./vector";

const MAX_ITEMS_IN_BUCKET: usize = 0xffff;
const ITEM_HEAD_BYTES: u64 = 24;
const LEAST_PIECE_BYTES: usize = 1 << 20;
const MOST_PIECES: usize = 16;
const ROWS_AHEAD: usize = 32;

const listed = memory.data(4 * i32(ROWS_AHEAD));
const sink = memory.data(8, 8);
let listedCount: usize = 0;

let version: i32 = 0;
let table = changetype<Table>(0);
let order = changetype<IndexedOrder>(0);
/** By the first row of a name: where it lies in the file. Other rows have 0. */
let places: usize = 0;
/** By the first row of a bucket, whose place is the bucket's: its number of names. */
let bucketSizes: usize = 0;
/** By row. */
let sizes: usize = 0;
let bucketOffsets: usize = 0;
let largestItem: usize = 0;
let pieceBytes: usize = 0;
let written: usize = 0;
let end: usize = 0;

/** Orders the rows. Returns false if the table is unfit to write. */
export function beginBuckets(arena: Arena, source: Table, fileVersion: i32): bool {
  version = fileVersion;
  table = source;
  order = orderForIndexed(arena, table);
  // clang takes one record of a name and hash, and a site's first values for its hottest.
  return !order.hasRepeats && areValuesRanked();
}

function areValuesRanked(): bool {
  for (let site: usize = 1; site < table.entryStarts.length32; site++) {
    for (let entry = table.entryStarts.get32(site - 1) + 1; entry < table.entryStarts.get32(site); entry++) {
      if (table.entries.get64(2 * entry + 1) > table.entries.get64(2 * entry - 1)) return false;
    }
  }
  return true;
}

/** Places the buckets from `fileOffset` on, and returns their end. `index` gets what follows: counts and offsets. */
export function placeBuckets(arena: Arena, index: Vector, fileOffset: usize): f64 {
  places = arena.zeros(4 * u64(table.length));
  bucketSizes = arena.zeros(2 * u64(table.length));
  sizes = arena.vector().extend(4 * u64(table.length));
  inSteps(u32(table.length), measureRows);
  written = end = fileOffset;
  largestItem = 0;
  index.reserve(8 * (u64(order.bucketCount) + 2));
  index.push64(order.bucketCount);
  index.push64(order.nameCount);
  bucketOffsets = index.extend(8 * u64(order.bucketCount));
  inSteps(u32(order.bucketCount), placeSome);
  pieceBytes = max(LEAST_PIECE_BYTES, (end - written) / MOST_PIECES);
  return f64(end);
}

function measureRows(first: u32, limit: u32): void {
  for (let row = first; row < limit; row++) store<usize>(sizes + 4 * row, checkedSize(sizeOfRow(row)));
}

function placeSome(first: u32, limit: u32): void {
  for (let bucket = first; bucket < limit; bucket++) {
    const head = load<usize>(order.heads + 4 * bucket);
    store<u64>(bucketOffsets + 8 * bucket, head === 0 ? 0 : u64(end));
    if (head !== 0) placeBucket(head);
  }
}

function checkedSize(byteLength: u64): usize {
  if (byteLength > u64(u32.MAX_VALUE)) fail(FILE_TOO_LARGE, 0, 0, 0);
  return usize(byteLength);
}

/** As if it were its name's only one. */
function sizeOfRow(row: usize): u64 {
  const length = u64(table.bitmapLengths.get32(row));
  const bitmap = version >= PACKED_BITMAPS_SINCE ? 16 + padded(length) : version >= BITMAPS_SINCE ? 8 + 8 * length : 0;
  const record = 16 + 8 * u64(table.counterCounts.get32(row)) + bitmap + valueBlockSize(table, row);
  return ITEM_HEAD_BYTES + table.nameLength(row) + record;
}

function placeBucket(head: usize): void {
  let count: usize = 0;
  for (let name = head; name !== 0; name = load<usize>(order.nextNames + 4 * (name - 1)), count++) {
    let size = u64(load<usize>(sizes + 4 * (name - 1))) + (name === head ? 2 : 0);
    for (let link = nextRecord(name); link !== 0; link = nextRecord(link)) {
      size += u64(load<usize>(sizes + 4 * (link - 1))) - ITEM_HEAD_BYTES - table.nameLength(link - 1);
    }
    store<usize>(places + 4 * (name - 1), end);
    end = checkedSize(size + end);
    largestItem = max(largestItem, usize(size));
  }
  if (count > MAX_ITEMS_IN_BUCKET) fail(FULL_BUCKET, 0, count, 0);
  store<u16>(bucketSizes + 2 * (head - 1), count);
}

function nextRecord(link: usize): usize {
  return load<usize>(order.nextRecords + 4 * (link - 1));
}

/** Replaces `out` with the next piece of the buckets. Returns false if none was left. */
export function writeBuckets(out: Vector): bool {
  if (written === end) return false;
  out.byteLength = 0;
  out.reserve(u64(pieceBytes) + largestItem + 16);
  let filled: usize = 0;
  const wanted = min(pieceBytes, end - written);
  for (let row: usize = 0; row < table.length; ) {
    row = listRows(row, wanted);
    touchListed();
    for (let i: usize = 0; i < listedCount; i++) {
      const listedRow = load<usize>(listed + 4 * i);
      out.byteLength = load<usize>(places + 4 * listedRow) - written;
      writeItem(out, listedRow);
      filled = max(filled, out.byteLength);
    }
  }
  out.byteLength = filled;
  written += filled;
  return true;
}

/** Lists the next few rows, from `row` on, that begin in the next `byteLength` bytes. Returns where to go on. */
function listRows(row: usize, byteLength: usize): usize {
  let count: usize = 0;
  for (const limit = table.length; row < limit && count < ROWS_AHEAD; row++) {
    store<usize>(listed + 4 * count, row);
    count += usize(load<usize>(places + 4 * row) - written < byteLength);
  }
  listedCount = count;
  return row;
}

/** Reads what the listed rows need together, so that the cache's misses overlap. */
function touchListed(): void {
  let touched: u64 = 0;
  for (let i: usize = 0; i < listedCount; i++) {
    const row = load<usize>(listed + 4 * i);
    const name = table.nameAt(row);
    touched |= load<u8>(name) | load<u8>(name + table.nameLength(row)) | load<u64>(table.countersAt(row));
  }
  // A load whose value is unused would be compiled away.
  store<u64>(sink, touched);
}

// `append` may write 15 bytes too many, which must not reach the next item. Each is followed by enough of this one.
function writeItem(out: Vector, row: usize): void {
  const bucketSize = load<u16>(bucketSizes + 2 * row);
  if (bucketSize > 0) store<u16>(out.extend(2), bucketSize);
  const head = out.extend(ITEM_HEAD_BYTES);
  store<u64>(head, table.nameHashes.get64(row));
  store<u64>(head, table.nameLength(row), 8);
  out.append(table.nameAt(row), table.nameLength(row));
  const dataStart = out.byteLength;
  for (let link = row + 1; link !== 0; link = nextRecord(link)) writeRecord(out, link - 1);
  store<u64>(head, out.byteLength - dataStart, 16);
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
