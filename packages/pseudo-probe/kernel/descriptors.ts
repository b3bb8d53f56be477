// Finds the entries of the descriptor section. Each is a GUID, a checksum, and a name with its length.
import { allocate } from "@profkit/primitives/kernel/heap";
import { DESCRIPTOR_HEAD, DESCRIPTOR_NAME } from "../src/kernel-constants";
import { at, end, GUID_BYTES, guidAt, readLength, setInput, skip } from "./input";

const HEAD_BYTES: u64 = 16;
const FILTER_BITS_A_GUID: u64 = 16;

let guids: usize = 0;
let checksums: usize = 0;
/** Three cells an entry: its length, where its name starts, and the name's length. */
let places: usize = 0;
let found: u32 = 0;
let passed: usize = 0;
/** A bit for the low end of each wanted GUID, or 0 if all are wanted. It lets a few others through. */
let filter: usize = 0;
let filterMask: u32 = 0;

export function startDescriptors(guidColumn: usize, checksumColumn: usize, placeColumn: usize): void {
  guids = guidColumn;
  checksums = checksumColumn;
  places = placeColumn;
  filter = 0;
}

export function wantDescriptors(wanted: usize, count: u32): void {
  filterMask = u32.MAX_VALUE >> u32(max<u64>(clz(FILTER_BITS_A_GUID * (u64(count) + 1)), 32) - 32);
  filter = allocate((filterMask >> 3) + 1);
  for (let row: u32 = 0; row < count; row++) {
    const bit = load<u32>(wanted + 8 * row) & filterMask;
    store<u8>(filter + (bit >> 3), u32(load<u8>(filter + (bit >> 3))) | (1 << (bit & 7)));
  }
}

/** Lists up to `most` entries, with places that count from `window`. Those before a failure stay listed. */
export function findDescriptors(window: usize, position: usize, byteLength: usize, most: u32): void {
  setInput(window + position, window + byteLength);
  found = 0;
  for (passed = position; found < most && at < end; passed = at - window) {
    skip(HEAD_BYTES, DESCRIPTOR_HEAD);
    const nameLength = readLength();
    skip(nameLength, DESCRIPTOR_NAME);
    const guid = guidAt(window + passed);
    const bit = u32(guid) & filterMask;
    if (filter !== 0 && (u32(load<u8>(filter + (bit >> 3))) & (1 << (bit & 7))) === 0) continue;
    store<u64>(guids + 8 * found, guid);
    store<u64>(checksums + 8 * found, guidAt(window + passed + GUID_BYTES));
    store<usize>(places + 12 * found, at - window - passed);
    store<usize>(places + 12 * found, at - window - usize(nameLength), 4);
    store<usize>(places + 12 * found++, usize(nameLength), 8);
  }
}

/** Moves the names of the listed entries together, over their heads, so that a run of them takes one copy. */
export function packNames(window: usize): void {
  let packed = load<usize>(places, 4);
  for (let entry = places; entry < places + 12 * found; entry += 12) {
    memory.copy(window + packed, window + load<usize>(entry, 4), load<usize>(entry, 8));
    store<usize>(entry, packed, 4);
    packed += load<usize>(entry, 8);
  }
}

export function foundDescriptors(): u32 {
  return found;
}

/** Where the next entry starts in the window. */
export function descriptorsEnd(): usize {
  return passed;
}
