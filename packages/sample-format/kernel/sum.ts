// The sum of the inputs: rows of the same shape as theirs, each once, found by a hash of their first 16 bytes.
import { hashName } from "@profkit/llvm-support/kernel/md5";
import { allocate, reallocate } from "@profkit/primitives/kernel/heap";
import { CALLER, FUNCTION, KIND_BITS, ROW_BYTES, SYMBOL } from "../src/rows/constants";
import { internHash, nameAt } from "./names";
import { kindOf, nameOf, Row, rowAt, rowCount, rowIn, rows } from "./rows";

/** `keptFrom` is the number of an input, or -1 for an inlinee. */
declare function onConflict(name: u32, kept: u64, dropped: u64, droppedSamples: u64, keptFrom: i32): void;
declare function onSeveralChecksums(name: u32): void;

const DROPPED: u32 = u32.MAX_VALUE;
const MIXER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
// V8 can change to optimized code only between calls.
const ROWS_IN_A_CALL: u32 = 256;

export let sums: usize = 0;
export let sumCount: u32 = 1;
let capacity: u32 = 0;
let slots: usize = 0;
let slotMask: u32 = 0;
let latest: u32 = 0;
let isSaturated = false;
let dropsCallers = false;
let search: u32 = 0;

export function clearSum(): void {
  sums = 0;
  sumCount = 1;
  capacity = 0;
  slotMask = 0;
  latest = 0;
  dropsCallers = false;
}

function slotOf(parentAndName: u64, location: u64): usize {
  const mixed = (rotl<u64>(parentAndName * MIXER, 32) ^ location) * MIXER;
  let slot = slots + 4 * (u32(mixed >> 32) & slotMask);
  while (load<u32>(slot) !== 0 && !hasKey(load<u32>(slot), parentAndName, location)) {
    slot = slots + ((slot + 4 - slots) & (slotMask * 4));
  }
  return slot;
}

function hasKey(index: u32, parentAndName: u64, location: u64): bool {
  const row = sums + index * ROW_BYTES;
  return load<u64>(row) === parentAndName && load<u64>(row, 8) === location;
}

function reserveRows(count: u32): void {
  if (count >= capacity) {
    const larger = count + (count >> 1);
    sums = reallocate(sums, capacity * ROW_BYTES, u64(larger) * ROW_BYTES);
    capacity = larger;
  }
  if (count * 2 <= slotMask) return;
  const slotCount = u32(2) << (32 - clz(count));
  slots = allocate(4 * u64(slotCount));
  slotMask = slotCount - 1;
  for (let index: u32 = 1; index < sumCount; index++) {
    const row = sums + index * ROW_BYTES;
    store<u32>(slotOf(load<u64>(row), load<u64>(row, 8)), index);
  }
}

/** The number of the sum's row that has a key. It is made if there is none. */
function findOrAdd(parentAndName: u64, location: u64, input: u32): u32 {
  // Inputs list much the same rows in the same order.
  if (hasKey(latest + 1, parentAndName, location)) return latest + 1;
  const slot = slotOf(parentAndName, location);
  if (load<u32>(slot) !== 0) return load<u32>(slot);
  store<u64>(sums + sumCount * ROW_BYTES, parentAndName);
  store<u64>(sums + sumCount * ROW_BYTES, location, 8);
  rowIn(sums, sumCount).link = input;
  store<u32>(slot, sumCount);
  return sumCount++;
}

function addRow(row: Row, weight: u64, largestCount: u64, input: u32): u32 {
  const parent = rowAt(row.parent).link;
  if (parent === DROPPED || (dropsCallers && kindOf(row) === CALLER)) return parent;
  const parentAndName = (u64(row.nameAndKind) << 32) | parent;
  const location = (u64(row.discriminator) << 32) | row.line;
  latest = inline.always(findOrAdd(parentAndName, location, input));
  const sum = rowIn(sums, latest);
  if (row.checksum !== sum.checksum && row.checksum !== 0) {
    if (sum.checksum !== 0) {
      onConflict(nameOf(row), sum.checksum, row.checksum, row.count, kindOf(row) === FUNCTION ? sum.link : -1);
      return DROPPED;
    }
    sum.checksum = row.checksum;
  }
  sum.attributes |= row.attributes;
  const added = row.count * weight;
  sum.count += added;
  if (row.count > largestCount || sum.count < added) {
    sum.count = u64.MAX_VALUE;
    isSaturated = true;
  }
  return latest;
}

function addSome(first: u32, past: u32, weight: u64, input: u32): void {
  const largestCount = u64.MAX_VALUE / weight;
  for (let index = first; index < past; index++) {
    const row = rowAt(index);
    row.link = inline.always(addRow(row, weight, largestCount, input));
  }
}

/** Adds the current input. Returns whether a count stopped at 2^64 - 1. */
export function addRows(weight: u64, input: u32): bool {
  // Room is made first, so that an input which does not fit adds nothing. Without callers, few rows are new.
  if (!dropsCallers) reserveRows(sumCount + rowCount);
  isSaturated = false;
  rowAt(0).link = 0;
  for (let first: u32 = 1; first < rowCount; first += ROWS_IN_A_CALL) {
    reserveRows(sumCount + ROWS_IN_A_CALL);
    addSome(first, min(first + ROWS_IN_A_CALL, rowCount), weight, input);
  }
  return isSaturated;
}

/** Adds the current input as if its contexts had no callers. */
export function addWithoutCallers(): void {
  dropsCallers = true;
  addRows(1, 0);
}

/** Replaces each name in the sum, but those of the symbol list, by its hash. Returns the traits that the names had. */
export function hashNamesOfSum(): u32 {
  let traits: u32 = 0;
  for (let index: u32 = 1; index < sumCount; index++) {
    const row = rowIn(sums, index);
    if (nameOf(row) === 0 || kindOf(row) === SYMBOL) continue;
    const name = nameAt(nameOf(row));
    traits |= name.traits;
    row.nameAndKind = (internHash(hashName(name.start, name.byteLength)) << KIND_BITS) | kindOf(row);
  }
  slotMask = 0;
  return traits;
}

/** Whether an earlier row of the current search gave this row's name another checksum. */
function hasOtherChecksum(row: Row): bool {
  if (row.checksum === 0) return false;
  const name = nameAt(nameOf(row));
  if (name.search === search) return name.checksum !== row.checksum;
  name.search = search;
  name.checksum = row.checksum;
  return false;
}

export function findSeveralChecksums(): void {
  search++;
  for (let index: u32 = 1; index < sumCount; index++) {
    if (hasOtherChecksum(rowIn(sums, index))) onSeveralChecksums(nameOf(rowIn(sums, index)));
  }
}

/** False if the rows that the current input repeats surely add up, with no conflict and no overflow. */
export function mayContradictItself(): bool {
  search++;
  let total: u64 = 0;
  for (let index: u32 = 1; index < rowCount; index++) {
    const row = rowIn(rows, index);
    total += row.count;
    if (total < row.count || inline.always(hasOtherChecksum(row))) return true;
  }
  return false;
}
