// The columns of a batch's probes, and their sort by address.
import { allocateDirty, heapTop, release } from "@profkit/primitives/kernel/heap";

const MAX_DIGIT_BITS: u32 = 16;

export let offsets: usize = 0;
export let indexes: usize = 0;
export let types: usize = 0;
export let nodes: usize = 0;
/** 0 if the section has none. */
export let discriminators: usize = 0;

export function setProbeColumns(offset: usize, index: usize, type: usize, node: usize, discriminator: usize): void {
  offsets = offset;
  indexes = index;
  types = type;
  nodes = node;
  discriminators = discriminator;
}

/** A stable radix sort, whose digits are as wide as the rows can pay for. Most functions take one pass. */
export function sortRows(first: u32, count: u32): void {
  if (isSorted(first, count)) return;
  const largestOffset = largestOf(offsets + 4 * first, count);
  const bits: u32 = 32 - clz(largestOffset | 1);
  const widest = min(MAX_DIGIT_BITS, 37 - clz(count));
  const passes = (bits + widest - 1) / widest;
  const digitBits = (bits + passes - 1) / passes;
  const mask: u32 = (1 << digitBits) - 1;
  const mark = heapTop();
  const places = allocateDirty((4 << digitBits) + 16);
  const order = allocateDirty(u64(count) * 4);
  const spare = allocateDirty(u64(count) * 4);
  for (let shift: u32 = 0; shift < bits; shift += digitBits) {
    findPlaces(offsets + 4 * first, count, shift, mask, places, min(mask, largestOffset >> shift) + 1);
    orderRows(offsets + 4 * first, count, shift, mask, places, order);
    permute<u32>(offsets + 4 * first, count, order, spare);
    permute<u32>(indexes + 4 * first, count, order, spare);
    permute<u8>(types + first, count, order, spare);
    permute<u32>(nodes + 4 * first, count, order, spare);
    if (discriminators) permute<u32>(discriminators + 4 * first, count, order, spare);
  }
  release(mark);
}

function isSorted(first: u32, count: u32): bool {
  for (let row = first + 1; row < first + count; row++) {
    if (load<u32>(offsets + 4 * row - 4) > load<u32>(offsets + 4 * row)) return false;
  }
  return true;
}

function largestOf(column: usize, count: u32): u32 {
  const end = column + 4 * count;
  let lanes = i32x4.splat(0);
  let at = column;
  for (; at + 16 <= end; at += 16) lanes = i32x4.max_u(lanes, v128.load(at));
  lanes = i32x4.max_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  let largest = max<u32>(i32x4.extract_lane(lanes, 0), i32x4.extract_lane(lanes, 1));
  for (; at < end; at += 4) largest = max(largest, load<u32>(at));
  return largest;
}

/** For each digit, how many rows have a lesser one. */
function findPlaces(column: usize, count: u32, shift: u32, mask: u32, places: usize, digits: u32): void {
  memory.fill(places, 0, 4 * digits);
  for (let at = column, end = column + 4 * count; at < end; at += 4) {
    const cell = places + 4 * ((load<u32>(at) >> shift) & mask);
    store<u32>(cell, load<u32>(cell) + 1);
  }
  const zero = i32x4.splat(0);
  for (let cell = places, end = places + 4 * digits, before = zero; cell < end; cell += 16) {
    const counts = v128.load(cell);
    const pairs = i32x4.add(counts, i32x4.shuffle(zero, counts, 3, 4, 5, 6));
    const sums = i32x4.add(before, i32x4.add(pairs, i32x4.shuffle(zero, pairs, 2, 3, 4, 5)));
    v128.store(cell, i32x4.sub(sums, counts));
    before = i32x4.shuffle(sums, sums, 3, 3, 3, 3);
  }
}

function orderRows(column: usize, count: u32, shift: u32, mask: u32, places: usize, order: usize): void {
  for (let row: u32 = 0; row < count; row++) {
    const cell = places + 4 * ((load<u32>(column + 4 * row) >> shift) & mask);
    const place = load<u32>(cell);
    store<u32>(cell, place + 1);
    store<u32>(order + 4 * place, row);
  }
}

function permute<Cell>(cells: usize, count: u32, order: usize, spare: usize): void {
  const size = sizeof<Cell>();
  memory.copy(spare, cells, size * count);
  for (let i: u32 = 0; i < count; i++)
    store<Cell>(cells + size * i, load<Cell>(spare + size * load<u32>(order + 4 * i)));
}
