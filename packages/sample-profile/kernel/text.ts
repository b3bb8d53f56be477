// Reads the words of a script. Every line ends with an LF, which stops each scan.

export const TAB = 0x09;
export const LF = 0x0a;
export const SPACE = 0x20;
export const SLASH = 0x2f;
/** `0x`, read as a `u16`. */
export const ZERO_X = 0x7830;

/** From byte `16 - n` on, the lanes that take `n` digits last first. A lane above 15 gives 0. */
const LAST_FIRST = memory.data<u8>([
  15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16,
]);

export function byteAt(at: usize): i32 {
  return load<u8>(at);
}

/** How many hex digits some text begins with. */
export function hexDigitsIn(text: v128): usize {
  const isDigit = i8x16.le_u(i8x16.sub(text, i8x16.splat(0x30)), i8x16.splat(9));
  const isLetter = i8x16.le_u(i8x16.sub(v128.or(text, i8x16.splat(0x20)), i8x16.splat(0x61)), i8x16.splat(5));
  return ctz(~i8x16.bitmask(v128.or(isDigit, isLetter)));
}

/** The value of the first `count` digits, with each of its bytes in a 16-bit lane. */
export function hexBytesOf(text: v128, count: usize): v128 {
  const letters = i8x16.sub(v128.or(text, i8x16.splat(0x20)), i8x16.splat(0x57));
  const values = i8x16.min_u(i8x16.sub(text, i8x16.splat(0x30)), letters);
  const nibbles = i8x16.swizzle(values, v128.load(LAST_FIRST + 16 - count));
  return v128.and(v128.or(nibbles, i16x8.shr_u(nibbles, 4)), i16x8.splat(0xff));
}

/** Passes up to 16 hex digits. */
export function skipHex(at: usize): usize {
  return at + inline.always(hexDigitsIn(v128.load(at)));
}

export function hexValue(start: usize, end: usize): u64 {
  const bytes = inline.always(hexBytesOf(v128.load(start), end - start));
  return i64x2.extract_lane(i8x16.narrow_i16x8_u(bytes, bytes), 0);
}

export function skipDecimal(start: usize): usize {
  let at = start;
  while (u32(byteAt(at) - 0x30) < 10) at++;
  return at;
}

export function decimalValue(start: usize, end: usize): i64 {
  let value: i64 = 0;
  for (let at = start; at < end; at++) value = 10 * value + byteAt(at) - 0x30;
  return value;
}

/** Passes blanks, but no LF. */
export function skipBlanks(start: usize): usize {
  let at = start;
  while (byteAt(at) <= SPACE && byteAt(at) !== LF) at++;
  return at;
}

export function skipWord(start: usize): usize {
  let at = start;
  let blanks = 0;
  for (; blanks === 0; at += 16) blanks = i8x16.bitmask(i8x16.le_u(v128.load(at), i8x16.splat(i8(SPACE))));
  return at - 16 + ctz(blanks);
}

export function findLineEnd(start: usize): usize {
  let at = start;
  let ends = 0;
  for (; ends === 0; at += 16) ends = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(i8(LF))));
  return at - 16 + ctz(ends);
}
