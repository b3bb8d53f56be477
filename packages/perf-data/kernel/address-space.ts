// What one process has mapped: regions that do not overlap, in rising order. Address 0 stands for an empty space.
import { allocateDirty } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { MAX_MAPPING_BYTES, TOO_MANY_MAPPINGS } from "../src/constants";

@unmanaged
export class Region {
  start: u64;
  end: u64;
  /** An address plus this is its offset in the file. */
  bias: u64;
  file: u32;
}

@unmanaged
class Space {
  count: u32;
  /** There is room for 2 to this power regions. */
  order: u32;
  nextFree: usize;
}

const REGION_BYTES: u32 = 32;
const freeSpaces = memory.data(4 * 32);
let allocatedBytes: usize = 0;

function regionAt(space: usize, index: u32): usize {
  return space + (index + 1) * REGION_BYTES;
}

function countOf(space: usize): u32 {
  return space === 0 ? 0 : changetype<Space>(space).count;
}

export function freeSpace(space: usize): void {
  if (space === 0) return;
  const list = freeSpaces + 4 * changetype<Space>(space).order;
  changetype<Space>(space).nextFree = load<usize>(list);
  store<usize>(list, space);
}

/** A copy with room for the two regions that one mapping can add. */
export function copySpace(space: usize): usize {
  const count = countOf(space);
  const order = 32 - clz(count + 1);
  let copy = load<usize>(freeSpaces + 4 * order);
  if (copy === 0) {
    const byteLength = REGION_BYTES + (REGION_BYTES << order);
    allocatedBytes += byteLength;
    if (allocatedBytes > usize(MAX_MAPPING_BYTES)) fail(TOO_MANY_MAPPINGS, 0, 0, 0);
    copy = allocateDirty(byteLength);
  } else {
    store<usize>(freeSpaces + 4 * order, changetype<Space>(copy).nextFree);
  }
  changetype<Space>(copy).count = count;
  changetype<Space>(copy).order = order;
  memory.copy(regionAt(copy, 0), regionAt(space, 0), count * REGION_BYTES);
  return copy;
}

function withRoom(space: usize): usize {
  if (space !== 0 && countOf(space) + 2 <= u32(1) << changetype<Space>(space).order) return space;
  const larger = copySpace(space);
  freeSpace(space);
  return larger;
}

function firstEndingAfter(space: usize, address: u64): u32 {
  let low: u32 = 0;
  for (let high = countOf(space); low < high; ) {
    const middle = (low + high) >> 1;
    if (changetype<Region>(regionAt(space, middle)).end <= address) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The region that holds an address, or 0. */
export function findRegion(space: usize, address: u64): usize {
  const index = firstEndingAfter(space, address);
  const region = regionAt(space, index);
  return index < countOf(space) && changetype<Region>(region).start <= address ? region : 0;
}

/** Replaces what the new region covers, as mmap does. Returns the space, which may have moved. */
export function mapRegion(old: usize, start: u64, byteLength: u64, fileOffset: u64, file: u32): usize {
  const end = start + min(byteLength, u64.MAX_VALUE - start);
  if (end === start) return old;
  const space = withRoom(old);
  const count = countOf(space);
  let index = firstEndingAfter(space, start);
  const firstKept = firstEndingAfter(space, end);
  const hasHead = index < count && changetype<Region>(regionAt(space, index)).start < start;
  if (hasHead) index++;
  memory.copy(regionAt(space, index + 1), regionAt(space, firstKept), (count - firstKept) * REGION_BYTES);
  changetype<Space>(space).count = index + 1 + count - firstKept;
  if (hasHead) changetype<Region>(regionAt(space, index - 1)).end = start;
  if (firstKept < count) {
    const tail = changetype<Region>(regionAt(space, index + 1));
    tail.start = max(tail.start, end);
  }
  const region = changetype<Region>(regionAt(space, index));
  region.start = start;
  region.end = end;
  region.bias = fileOffset - start;
  region.file = file;
  return space;
}
