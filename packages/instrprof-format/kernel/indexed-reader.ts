// The function table of an indexed file, which passes through a window.
import { hashNames } from "@profkit/llvm-support/kernel/md5";
import { fail } from "@profkit/primitives/kernel/host";
import {
  BITMAPS_SINCE,
  BUCKET_OUTSIDE,
  BUCKETS_OVERLAP,
  COUNTER_COUNT_SINCE,
  NO_COUNTERS,
  PACKED_BITMAPS_SINCE,
  SHORT_BITMAP,
  SHORT_COUNTERS,
  SHORT_FIELD,
  SHORT_ITEM,
  SHORT_KEY,
  VALUE_KINDS,
  VALUE_SITES_SINCE,
  WRONG_NAME_HASH,
} from "../src/kernel-constants";
import { beginInput, input, padded } from "./input";
import { clearTable, Table } from "./table";
import { readValueBlock, sitesRead } from "./value-block";
import { newArena, Vector } from "./vector";

/** Fills the window with the file from `offset` on: `byteLength` bytes or more. */
declare function moveWindow(offset: f64, byteLength: f64): void;

/** A size of 8 bytes, and no kind. */
const EMPTY_VALUE_BLOCK: u64 = 8;

let version: i32 = 0;
let fileLength: u64 = 0;
let window = changetype<Vector>(0);
let windowStart: u64 = 0;
let position: u64 = 0;
let itemsRead: usize = 0;
let sawUniformity = false;
/** What follows the counters of a record with no bitmap or site, or 0 in versions without value blocks. */
let plainTailBytes: usize = 0;
/** The addresses of items in the window that are yet to be appended. */
let plainItems = changetype<Vector>(0);

export function beginIndexed(fileVersion: i32, byteLength: f64, bytes: Vector): void {
  version = fileVersion;
  const tailWords = usize(1) + usize(version >= BITMAPS_SINCE) + usize(version >= PACKED_BITMAPS_SINCE);
  plainTailBytes = version >= VALUE_SITES_SINCE ? 8 * tailWords : 0;
  fileLength = u64(byteLength);
  window = bytes;
  windowStart = position = 0;
  itemsRead = 0;
  sawUniformity = false;
}

export function countItemsRead(): usize {
  return itemsRead;
}

export function hasUniformity(): bool {
  return sawUniformity;
}

/** Replaces a table's rows with the records in a run of buckets, given by their u64 offsets. */
export function readBuckets(table: Table, offsets: Vector, firstBucket: usize, itemOffsets: Vector): void {
  clearTable(table);
  itemOffsets.byteLength = 0;
  const scratch = newArena();
  const filled = listFilled(scratch.vector(), offsets);
  plainItems = scratch.vector();
  for (let index: usize = 0; index < filled.length32; index++) {
    const offset = offsets.get64(filled.get32(index));
    // Buckets that overlapped would count their items twice.
    if (offset < position) fail(BUCKETS_OVERLAP, usize(position), firstBucket + filled.get32(index), 0);
    if (offset > fileLength) fail(BUCKET_OUTSIDE, usize(position), offset, fileLength);
    position = offset;
    if (position + 2 > windowStart + window.byteLength) appendPlainItems(table, itemOffsets);
    for (let left = load<u16>(inline.always(take(SHORT_FIELD, 2))); left > 0; left--) {
      if (!notePlainItem()) readItem(table, itemOffsets);
    }
  }
  appendPlainItems(table, itemOffsets);
  scratch.free();
  checkNames(table, itemOffsets);
}

// Whether a bucket is empty is a toss of a coin, so this takes no branch on it.
function listFilled(filled: Vector, offsets: Vector): Vector {
  let at = filled.extend(4 * offsets.length64 + 4);
  for (let bucket: usize = 0; bucket < offsets.length64; bucket++) {
    store<usize>(at, bucket);
    at += usize(offsets.get64(bucket) !== 0) << 2;
  }
  filled.byteLength = at - filled.data;
  return filled;
}

/** Steps over the next item if it lies in the window and has one record, with no bitmap or value site. Most do. */
function notePlainItem(): bool {
  const room = windowStart + window.byteLength - position;
  const item = window.data + usize(position - windowStart);
  if (room < 24 || plainTailBytes === 0) return false;
  const keyLength = load<u64>(item, 8);
  const dataLength = load<u64>(item, 16);
  if ((keyLength | dataLength) >> 32 !== 0 || 24 + keyLength + dataLength > room) return false;
  const record = item + 24 + usize(keyLength);
  const end = record + usize(dataLength);
  if (dataLength < u64(24 + plainTailBytes) || dataLength % 8 !== 0) return false;
  if (load<u64>(record, 8) !== (dataLength - 16 - plainTailBytes) / 8 || load<u64>(end - 8) !== EMPTY_VALUE_BLOCK)
    return false;
  for (let word = end - plainTailBytes; word < end - 8; word += 8) if (load<u64>(word) !== 0) return false;
  plainItems.push32(item);
  position += 24 + keyLength + dataLength;
  return true;
}

/** Appends the items that were noted, which must happen before the window moves or another row is added. */
function appendPlainItems(table: Table, itemOffsets: Vector): void {
  const count = plainItems.length32;
  const nameHashes = table.nameHashes.extend(8 * count);
  const nameSpans = table.nameSpans.extend(8 * count);
  const hashes = table.hashes.extend(8 * count);
  const counterStarts = table.counterStarts.extend(4 * count);
  const counterCounts = table.counterCounts.extend(4 * count);
  const offsets = itemOffsets.extend(4 * count);
  const toOffset = usize(windowStart) - window.data;
  const names = table.nameBytes;
  const counters = table.counters;
  for (let row: usize = 0; row < count; row++) {
    const item = plainItems.get32(row);
    const record = item + 24 + load<usize>(item, 8);
    store<u64>(nameHashes + 8 * row, load<u64>(item));
    store<u64>(nameSpans + 8 * row, (load<u64>(item, 8) << 32) | names.byteLength);
    store<u64>(hashes + 8 * row, load<u64>(record));
    store<usize>(counterStarts + 4 * row, counters.length64);
    store<usize>(counterCounts + 4 * row, load<usize>(record, 8));
    store<usize>(offsets + 4 * row, record + toOffset);
    inline.always(names.append(item + 24, load<usize>(item, 8)));
    inline.always(counters.append(record + 16, 8 * load<usize>(record, 8)));
  }
  table.bitmapStarts.repeat32(table.bitmaps.byteLength, count);
  table.bitmapLengths.repeat32(0, count);
  table.siteStarts.repeat32(table.siteStarts.get32(table.siteStarts.length32 - 1), count * VALUE_KINDS);
  itemsRead += count;
  plainItems.byteLength = 0;
}

/** Steps over bytes of the file. Their address holds until the next step. */
function take(reason: u32, byteLength: u64): usize {
  if (byteLength > fileLength - position) fail(reason, usize(position), byteLength, fileLength - position);
  if (position + byteLength > windowStart + window.byteLength) {
    moveWindow(f64(position), f64(byteLength));
    windowStart = position;
    beginInput(window.data - usize(position), true);
  }
  position += byteLength;
  return window.data + usize(position - byteLength - windowStart);
}

function readItem(table: Table, itemOffsets: Vector): void {
  if (plainItems.byteLength > 0) appendPlainItems(table, itemOffsets);
  const head = take(SHORT_FIELD, 24);
  const nameHash = load<u64>(head);
  const keyLength = load<u64>(head, 8);
  const dataLength = load<u64>(head, 16);
  const nameStart = table.nameBytes.byteLength;
  table.nameBytes.append(take(SHORT_KEY, keyLength), usize(keyLength));
  const offset = usize(position);
  readRecords(table, take(SHORT_ITEM, dataLength), usize(dataLength));
  while (table.nameHashes.length64 < table.length) {
    table.nameHashes.push64(nameHash);
    table.nameSpans.push64((keyLength << 32) | nameStart);
    itemOffsets.push32(offset);
  }
  itemsRead++;
}

/** Appends the records of one name, without the name. */
export function readRecords(table: Table, at: usize, byteLength: usize): void {
  const end = at + byteLength;
  do at = readRecord(table, at, end);
  while (at < end);
}

function readRecord(table: Table, at: usize, end: usize): usize {
  table.hashes.push64(wordAt(at, end));
  at += 8;
  const count = version >= COUNTER_COUNT_SINCE ? wordAt(at, end) : padded(end - at) / 8;
  if (version >= COUNTER_COUNT_SINCE) at += 8;
  if (count === 0) input.fail(NO_COUNTERS, at);
  input.need(SHORT_COUNTERS, at, end, bytesOfWords(count));
  table.counterStarts.push32(table.counters.length64);
  table.counterCounts.push32(usize(count));
  table.counters.append(at, 8 * usize(count));
  at += 8 * usize(count);
  const bitmapStart = table.bitmaps.byteLength;
  if (version >= PACKED_BITMAPS_SINCE) at = readPackedBitmap(table.bitmaps, at, end);
  else if (version >= BITMAPS_SINCE) at = readSpreadBitmap(table.bitmaps, at, end);
  table.bitmapStarts.push32(bitmapStart);
  table.bitmapLengths.push32(table.bitmaps.byteLength - bitmapStart);
  const hasSites = version >= VALUE_SITES_SINCE && (end - at < 8 || load<u64>(at) !== EMPTY_VALUE_BLOCK);
  if (hasSites) at = readValueBlock(table, at, end);
  else if (version >= VALUE_SITES_SINCE) at += 8;
  let sites = table.siteStarts.get32(table.siteStarts.length32 - 1);
  for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++) {
    if (hasSites) sites += sitesRead(kind);
    table.siteStarts.push32(sites);
  }
  return at;
}

function wordAt(at: usize, end: usize): u64 {
  input.need(SHORT_FIELD, at, end, 8);
  return load<u64>(at);
}

function bytesOfWords(count: u64): u64 {
  return 8 * min(count, u64.MAX_VALUE >> 3);
}

/** A u64 for each byte. */
function readSpreadBitmap(bitmaps: Vector, at: usize, end: usize): usize {
  const length = wordAt(at, end);
  input.need(SHORT_BITMAP, at + 8, end, bytesOfWords(length));
  for (let i: usize = 1; i <= usize(length); i++) store<u8>(bitmaps.extend(1), load<u8>(at + 8 * i));
  return at + 8 + 8 * usize(length);
}

function readPackedBitmap(bitmaps: Vector, at: usize, end: usize): usize {
  const uniformity = afterPacked(at, end);
  bitmaps.append(at + 8, load<usize>(at));
  if (wordAt(uniformity, end) > 0) sawUniformity = true;
  return afterPacked(uniformity, end);
}

function afterPacked(at: usize, end: usize): usize {
  const length = wordAt(at, end);
  input.need(SHORT_BITMAP, at + 8, end, max(length, padded(length)));
  return at + 8 + usize(padded(length));
}

function checkNames(table: Table, itemOffsets: Vector): void {
  const scratch = newArena();
  const spans = scratch.vector();
  spans.reserve(table.nameSpans.byteLength);
  // The records of one name share its span, and one of them stands for all.
  for (let row: usize = 0; row < table.length; row++) {
    if (row === 0 || itemOffsets.get32(row) !== itemOffsets.get32(row - 1)) {
      spans.push64(table.nameSpans.get64(row) + table.nameBytes.data);
    }
  }
  hashNames(spans.data, spans.length64, spans.data);
  for (let row: usize = 0, item: usize = 0; row < table.length; row++) {
    if (row > 0 && itemOffsets.get32(row) !== itemOffsets.get32(row - 1)) item++;
    if (spans.get64(item) !== table.nameHashes.get64(row)) fail(WRONG_NAME_HASH, itemOffsets.get32(row), 0, 0);
  }
  scratch.free();
}
