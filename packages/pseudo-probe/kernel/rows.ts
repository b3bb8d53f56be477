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

/** A stable radix sort, whose digits are as wide as the rows can pay for. A key is an offset above its row. */
export function sortRows(first: u32, count: u32, largestOffset: u32): void {
  if (isSorted(first, count)) return;
  const bits: u32 = 32 - clz(largestOffset | 1);
  const widest = min(MAX_DIGIT_BITS, 34 - clz(count));
  const passes = (bits + widest - 1) / widest;
  const digitBits = (bits + passes - 1) / passes;
  const mark = heapTop();
  let keys = allocateDirty(u64(count) * 8);
  let spare = allocateDirty(u64(count) * 8);
  const starts = allocateDirty(4 << digitBits);
  for (let i: u32 = 0; i < count; i++) {
    store<u64>(keys + 8 * i, (u64(load<u32>(offsets + 4 * (first + i))) << 32) | (first + i));
  }
  for (let shift: u32 = 0; shift < bits; shift += digitBits) {
    sortByDigit(keys, spare, count, starts, shift, (1 << digitBits) - 1);
    const sorted = spare;
    spare = keys;
    keys = sorted;
  }
  for (let i: u32 = 0; i < count; i++) store<u32>(offsets + 4 * (first + i), load<u32>(keys + 8 * i, 4));
  permute<u32>(indexes, first, count, keys, spare);
  permute<u8>(types, first, count, keys, spare);
  permute<u32>(nodes, first, count, keys, spare);
  if (discriminators) permute<u32>(discriminators, first, count, keys, spare);
  release(mark);
}

function isSorted(first: u32, count: u32): bool {
  for (let row = first + 1; row < first + count; row++) {
    if (load<u32>(offsets + 4 * row - 4) > load<u32>(offsets + 4 * row)) return false;
  }
  return true;
}

function sortByDigit(from: usize, to: usize, count: u32, starts: usize, shift: u32, mask: u32): void {
  const end = from + 8 * count;
  memory.fill(starts, 0, 4 * (mask + 1));
  for (let key = from; key < end; key += 8) {
    const cell = starts + 4 * ((load<u32>(key, 4) >> shift) & mask);
    store<u32>(cell, load<u32>(cell) + 8);
  }
  for (let cell = starts, next = to; cell <= starts + 4 * mask; cell += 4) {
    const byteLength = load<u32>(cell);
    store<u32>(cell, next);
    next += byteLength;
  }
  for (let key = from; key < end; key += 8) {
    const cell = starts + 4 * ((load<u32>(key, 4) >> shift) & mask);
    const place = load<u32>(cell);
    store<u64>(place, load<u64>(key));
    store<u32>(cell, place + 8);
  }
}

function permute<Cell>(column: usize, first: u32, count: u32, keys: usize, spare: usize): void {
  const size = sizeof<Cell>();
  for (let i: u32 = 0; i < count; i++)
    store<Cell>(spare + size * i, load<Cell>(column + size * load<u32>(keys + 8 * i)));
  memory.copy(column + size * first, spare, size * count);
}
