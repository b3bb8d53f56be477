// The bytes that are being read: a text, a section or a name. One buffer serves them all.
import { allocateDirty } from "@profkit/primitives/kernel/heap";

export let inputStart: usize = 0;
export let inputEnd: usize = 0;
let capacity: u64 = 0;

export function clearInput(): void {
  capacity = 0;
}

/** Returns the address to which the host copies the bytes. There is room for one more. */
export function openInput(byteLength: f64): usize {
  if (u64(byteLength) >= capacity) {
    capacity = u64(byteLength) + 1 + min<u64>(u64(byteLength) / 2, 1 << 26);
    inputStart = allocateDirty(capacity);
  }
  inputEnd = inputStart + usize(byteLength);
  return inputStart;
}

/** The address of the first byte that is either of two, or `end`. */
export function findEither(start: usize, end: usize, first: u8, second: u8): usize {
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const found = i8x16.bitmask(v128.or(i8x16.eq(bytes, i8x16.splat(first)), i8x16.eq(bytes, i8x16.splat(second))));
    if (found !== 0) return min(at + ctz(found), end);
  }
  return end;
}

/** `prefix` is ASCII, and has at most 16 characters. */
export function startsWith(start: usize, end: usize, prefix: string): bool {
  const units = changetype<usize>(prefix);
  const expected = i8x16.narrow_i16x8_u(v128.load(units), v128.load(units, 16));
  const matching = ctz(~i8x16.bitmask(i8x16.eq(v128.load(start), expected)));
  return min(usize(matching), end - start) >= usize(prefix.length);
}
