// Each distinct name, once, under a number from 1 up.
import { parseUnsigned } from "@profkit/llvm-support/kernel/numbers";
import { allocate, allocateDirty, reallocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { HAS_PLAIN_NAME, HAS_UNIQUE_SUFFIX, MAX_NAME_BYTES, NAME_TOO_LONG } from "../src/rows/constants";
import { findEither, startsWith } from "./input";

@unmanaged
export class Name {
  start: usize;
  byteLength: u32;
  hash: u32;
  /** HAS_PLAIN_NAME and HAS_UNIQUE_SUFFIX. */
  traits: u32;
  /** Notes for the search for names with several checksums, which hold while `search` is its number. */
  checksum: u64;
  search: u32;
  /** Its latest row as a call target or a vtable. */
  targetRow: u32;
}

const NAME_BYTES: u32 = 32;
const DOT: u8 = 0x2e;
const ZERO: u8 = 0x30;
const MIXER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
const MAX_DIGITS = 20;
const digits = memory.data(MAX_DIGITS + 16);

let names: usize = 0;
let count: u32 = 0;
let capacity: u32 = 0;
let slots: usize = 0;

export function clearNames(): void {
  count = 0;
  capacity = 0;
  grow();
}

export function countOfNames(): u32 {
  return count;
}

export function nameAt(id: u32): Name {
  return changetype<Name>(names + id * NAME_BYTES);
}

export function nameStart(id: u32): usize {
  return nameAt(id).start;
}

export function nameLength(id: u32): u32 {
  return nameAt(id).byteLength;
}

function slotAt(index: u32): usize {
  return slots + 4 * (index & (2 * capacity - 1));
}

function grow(): void {
  const larger = max<u32>(256, 4 * capacity);
  names = reallocate(capacity === 0 ? 0 : names, capacity * NAME_BYTES, u64(larger) * NAME_BYTES);
  slots = allocate(8 * u64(larger));
  capacity = larger;
  for (let id: u32 = 1; id <= count; id++) {
    let index = nameAt(id).hash;
    while (load<u32>(slotAt(index)) !== 0) index++;
    store<u32>(slotAt(index), id);
  }
}

function hashOf(start: usize, byteLength: u32): u32 {
  let even = u64(byteLength) * MIXER;
  let odd: u64 = 0;
  let at = start;
  const end = start + byteLength;
  for (; end - at >= 16; at += 16) {
    even = rotl<u64>((even ^ load<u64>(at)) * MIXER, 31);
    odd = rotl<u64>((odd ^ load<u64>(at, 8)) * MIXER, 31);
  }
  if (end - at >= 8) {
    even = rotl<u64>((even ^ load<u64>(at)) * MIXER, 31);
    at += 8;
  }
  odd = rotl<u64>((odd ^ (load<u64>(at) & ((u64(1) << (8 * u64(end - at))) - 1))) * MIXER, 31);
  return u32(((even + rotl<u64>(odd, 7)) * MIXER) >> 32);
}

function areEqual(first: usize, second: usize, byteLength: u32): bool {
  for (let i: u32 = 0; i < byteLength; i += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(first + i), v128.load(second + i)));
    if (differing !== 0) return i + ctz(differing) >= byteLength;
  }
  return true;
}

function traitsOf(start: usize, end: usize): u32 {
  if (parseUnsigned(start, end, 10) && (load<u8>(start) !== ZERO || end - start === 1)) return 0;
  for (let at = findEither(start, end, DOT, DOT); at < end; at = findEither(at + 1, end, DOT, DOT)) {
    if (startsWith(at, end, ".__uniq.")) return HAS_PLAIN_NAME | HAS_UNIQUE_SUFFIX;
  }
  return HAS_PLAIN_NAME;
}

/** The number of the name that has these bytes. A new one is copied. */
export function intern(start: usize, end: usize): u32 {
  const byteLength = u32(end - start);
  const hash = hashOf(start, byteLength);
  let index = hash;
  for (let id = load<u32>(slotAt(index)); id !== 0; id = load<u32>(slotAt(++index))) {
    const known = nameAt(id);
    if (known.hash === hash && known.byteLength === byteLength && areEqual(known.start, start, byteLength)) return id;
  }
  if (byteLength > u32(MAX_NAME_BYTES)) fail(NAME_TOO_LONG, start, 0, 0);
  if (count + 1 === capacity) {
    grow();
    return intern(start, end);
  }
  const name = nameAt(count + 1);
  name.start = allocateDirty(byteLength);
  memory.copy(name.start, start, byteLength);
  name.byteLength = byteLength;
  name.hash = hash;
  name.traits = traitsOf(start, end);
  store<u32>(slotAt(index), ++count);
  return count;
}

/** The number of the name that is a hash in decimal. */
export function internHash(hash: u64): u32 {
  let first = digits + MAX_DIGITS;
  for (let rest = hash; rest !== 0 || first === digits + MAX_DIGITS; rest /= 10)
    store<u8>(--first, 0x30 + u8(rest % 10));
  return intern(first, digits + MAX_DIGITS);
}
