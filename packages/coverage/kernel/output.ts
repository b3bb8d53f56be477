// A buffer of text that goes to the host whenever it is full.
import { allocateDirty } from "@profkit/primitives/kernel/heap";

declare function onOutput(start: usize, byteLength: u32): void;

const BUFFER_BYTES: usize = 1 << 18;
/** The most that one `room` lets its caller write. */
export const ROW_BYTES: usize = 256;

const PAIRS = memory.data(200);

let buffer: usize = 0;
let used: usize = 0;

export function startOutput(): void {
  if (buffer === 0) buffer = allocateDirty(BUFFER_BYTES + ROW_BYTES);
  used = 0;
  for (let pair = 0; pair < 100; pair++) store<u16>(PAIRS + 2 * pair, (0x30 + pair / 10) | ((0x30 + (pair % 10)) << 8));
}

export function flush(): void {
  if (used > 0) onOutput(buffer, u32(used));
  used = 0;
}

/** Where to write one row. `commit` takes its end. */
export function room(): usize {
  if (used > BUFFER_BYTES) flush();
  return buffer + used;
}

export function commit(end: usize): void {
  used = end - buffer;
}

export function putBytes(start: usize, byteLength: usize): void {
  if (used + byteLength > BUFFER_BYTES) flush();
  if (byteLength > BUFFER_BYTES) {
    onOutput(start, u32(byteLength));
    return;
  }
  memory.copy(buffer + used, start, byteLength);
  used += byteLength;
}

export function put(text: string): void {
  commit(writeText(room(), text));
}

/** Writes an ASCII literal, which the compiler stores with two bytes a character. It may write 7 bytes more. */
export function writeText(at: usize, text: string): usize {
  const length = usize(text.length);
  for (let index: usize = 0; index < length; index += 8) {
    const wide = v128.load(changetype<usize>(text) + 2 * index);
    v128.store64_lane(at + index, i8x16.narrow_i16x8_u(wide, wide), 0);
  }
  return at + length;
}

/** Writes a number in decimal, and one byte after it. */
export function writeNumber(at: usize, value: u64, after: u8): usize {
  if (value >= 10) return writeLongNumber(at, value, after);
  store<u16>(at, (0x30 + u32(value)) | (u32(after) << 8));
  return at + 2;
}

function writeLongNumber(at: usize, value: u64, after: u8): usize {
  let end = at + 2;
  for (let bound: u64 = 100; value >= bound && end - at < 20; bound *= 10) end++;
  store<u8>(end, after);
  let digit = end;
  let rest = value;
  for (; rest >= 10; rest /= 100) {
    digit -= 2;
    store<u16>(digit, load<u16>(PAIRS + 2 * usize(rest % 100)));
  }
  if (digit > at) store<u8>(at, 0x30 + u32(rest));
  return end + 1;
}
