// Lists the function records of `__llvm_covfun`, and finds their names.
import { hashNames } from "@profkit/llvm-support/kernel/md5";
import { allocate, allocateDirty, heapTop, release } from "@profkit/primitives/kernel/heap";
import { KeyIndex } from "./key-index";
import { isPlaceholder } from "./regions";

/** Told of a record whose header is damaged. */
declare function onBadHeader(byteOffset: u32, nameHash: u64): void;

// A header is a name's hash, the data's size, the function's hash and the hash of its unit's file names.
const HEADER_BYTES: u32 = 28;
const SIZE_AT: u32 = 8;
const HASH_AT: u32 = 12;
const UNIT_AT: u32 = 20;
const NAME_SEPARATOR: u8 = 1;
const NAME_BATCH: u32 = 512;

/** The addresses of the columns. */
@unmanaged
class Columns {
  nameHashes: usize;
  hashes: usize;
  units: usize;
  dataStarts: usize;
  dataLengths: usize;
  nameStarts: usize;
  nameLengths: usize;
  length: u32;
}

const columns = changetype<Columns>(memory.data(offsetof<Columns>(), 8));
let byName = changetype<KeyIndex>(0);
let units = changetype<KeyIndex>(0);
let section: usize = 0;
let sectionBytes: u32 = 0;
let bigEndian: bool = false;

/** Returns the address of the columns. */
export function startRecords(data: usize, byteLength: u32, unitKeys: usize, unitCount: u32, swap: bool): usize {
  section = data;
  sectionBytes = byteLength;
  bigEndian = swap;
  const capacity = u64(byteLength / HEADER_BYTES);
  columns.nameHashes = allocateDirty(8 * capacity);
  columns.hashes = allocateDirty(8 * capacity);
  columns.units = allocateDirty(4 * capacity);
  columns.dataStarts = allocateDirty(4 * capacity);
  columns.dataLengths = allocateDirty(4 * capacity);
  columns.nameStarts = allocate(4 * capacity);
  columns.nameLengths = allocate(4 * capacity);
  columns.length = 0;
  byName = KeyIndex.create(columns.nameHashes, u32(capacity));
  units = KeyIndex.create(unitKeys, unitCount);
  for (let unit: u32 = 0; unit < unitCount; unit++) {
    if (units.find(load<u64>(unitKeys + 8 * unit)) < 0) units.add(unit);
  }
  return changetype<usize>(columns);
}

export function listRecords(): void {
  for (let at = skipPadding(0); at < sectionBytes; ) {
    if (!isHeader(at)) {
      at = skipDamage(at, nextHeader(at));
      continue;
    }
    addRecord(at);
    const next = skipPadding(u32(endOf(at)));
    // If no header follows, this record's size may be what is damaged.
    at = next >= sectionBytes || isHeader(next) ? next : min(next, nextHeader(at));
  }
}

/** Reports the records from `at` to `sound`, as far as their sizes lead from one to the next. */
function skipDamage(at: u32, sound: u32): u32 {
  while (at < sound) {
    const isWhole = sectionBytes - at >= HEADER_BYTES;
    onBadHeader(at, isWhole ? u64At(at) : 0);
    at = isWhole && endOf(at) < sound ? skipPadding(u32(endOf(at))) : sound;
  }
  return sound;
}

function nextHeader(at: u32): u32 {
  do at += 8;
  while (at < sectionBytes && !isHeader(at));
  return min(at, sectionBytes);
}

function isHeader(at: u32): bool {
  return sectionBytes - at >= HEADER_BYTES && endOf(at) <= sectionBytes && units.find(u64At(at + UNIT_AT)) >= 0;
}

function skipPadding(from: u32): u32 {
  let at = (from + 7) & ~7;
  while (at + 8 <= sectionBytes && load<u64>(section + at) === 0) at += 8;
  return at;
}

/** Of several records for one name the first counts, unless it is a placeholder and a later one is not. */
function addRecord(at: u32): void {
  const slot = byName.first(u64At(at));
  let row = load<u32>(slot) - 1;
  if (load<u32>(slot) === 0) {
    row = columns.length++;
    store<u32>(slot, columns.length);
  } else if (!isPlaceholderAt(load<u32>(columns.dataStarts + 4 * row) - HEADER_BYTES) || isPlaceholderAt(at)) {
    return;
  }
  store<u64>(columns.nameHashes + 8 * row, u64At(at));
  store<u64>(columns.hashes + 8 * row, u64At(at + HASH_AT));
  store<u32>(columns.units + 4 * row, units.find(u64At(at + UNIT_AT)));
  store<u32>(columns.dataStarts + 4 * row, at + HEADER_BYTES);
  store<u32>(columns.dataLengths + 4 * row, sizeOf(at));
}

function isPlaceholderAt(at: u32): bool {
  return u64At(at + HASH_AT) === 0 && isPlaceholder(section + at + HEADER_BYTES, sizeOf(at));
}

function endOf(at: u32): u64 {
  return u64(at) + HEADER_BYTES + sizeOf(at);
}

function sizeOf(at: u32): u32 {
  const size = load<u32>(section + at + SIZE_AT);
  return bigEndian ? bswap(size) : size;
}

function u64At(at: u32): u64 {
  const value = load<u64>(section + at);
  return bigEndian ? bswap(value) : value;
}

/** Gives records the names in one piece of a blob, which starts at `blobStart` when all blobs are laid end to end. */
export function findNames(names: usize, byteLength: u32, blobStart: u32): void {
  const mark = heapTop();
  const spans = allocateDirty(8 * NAME_BATCH);
  const hashes = allocateDirty(8 * NAME_BATCH);
  const rows = allocateDirty(4 * NAME_BATCH);
  const end = names + byteLength;
  for (let at = names; at < end; ) {
    let count: u32 = 0;
    for (; count < NAME_BATCH && at < end; count++) {
      const nameEnd = separatorFrom(at, end);
      store<u32>(spans + 8 * count, at);
      store<u32>(spans + 8 * count, nameEnd - at, 4);
      at = nameEnd + 1;
    }
    hashNames(spans, count, hashes);
    byName.guessRows(hashes, count, rows);
    for (let name: u32 = 0; name < count; name++) {
      const row = byName.find(load<u64>(hashes + 8 * name));
      if (row < 0) continue;
      store<u32>(columns.nameStarts + 4 * row, load<u32>(spans + 8 * name) - u32(names) + blobStart);
      store<u32>(columns.nameLengths + 4 * row, load<u32>(spans + 8 * name, 4));
    }
  }
  release(mark);
}

function separatorFrom(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(NAME_SEPARATOR)));
    if (found !== 0) return min(at + ctz(found), end);
  }
  return end;
}
