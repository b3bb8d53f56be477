// Columns of 32-bit and 64-bit numbers, and the way that the kernel hands them back.
import { allocate, allocateFilled } from "@profkit/primitives/kernel/heap";
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import { Vector } from "@profkit/primitives/kernel/vector";

const MAX_RESULTS = 24;
const resultList = memory.data(8 * MAX_RESULTS + 4, 4);

export function newColumn(length: u32): usize {
  return allocateFilled(4 * u64(length));
}

export function newWideColumn(length: u32): usize {
  return allocateFilled(8 * u64(length));
}

export function newVector(capacity: u64 = 0): Vector {
  const vector = changetype<Vector>(allocate(offsetof<Vector>()));
  vector.reserve(capacity);
  return vector;
}

export function newIndex(): U64Index {
  return changetype<U64Index>(allocate(offsetof<U64Index>()));
}

export function lengthOf(vector: Vector): u32 {
  return u32(vector.byteLength) >> 2;
}

export function get(column: usize, row: u32): u32 {
  return load<u32>(column + (usize(row) << 2));
}

export function set(column: usize, row: u32, value: u32): void {
  store<u32>(column + (usize(row) << 2), value);
}

export function getWide(column: usize, row: u32): u64 {
  return load<u64>(column + (usize(row) << 3));
}

export function setWide(column: usize, row: u32, value: u64): void {
  store<u64>(column + (usize(row) << 3), value);
}

/** Holds a count, and then the address and size of each result. The host sets the count back to 0. */
export function results(): usize {
  return resultList;
}

export function give(address: usize, byteLength: usize): void {
  const count = load<u32>(resultList);
  store<usize>(resultList + 8 * count, address, 4);
  store<usize>(resultList + 8 * count, byteLength, 8);
  store<u32>(resultList, count + 1);
}

export function giveVector(vector: Vector): void {
  give(vector.start, vector.byteLength);
}
