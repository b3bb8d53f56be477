// Most branch records have their parts in the same columns as the one before. Guessing so, and only checking it, lets
// the processor work on several records at once, where measuring each makes the next wait.
import { hexBytesOf, hexDigitsIn, LF, SLASH, SPACE, ZERO_X } from "./text";

@unmanaged
class Shape {
  sourceDigits: usize;
  targetDigits: usize;
  /** With the blanks after it. */
  byteLength: usize;
  /** Of the 16 bytes from the flags' slash on: a bit for each that matters, and for each that is blank. */
  tailMask: i32;
  tailBlanks: i32;
}

/** Until one is learnt, it fits no record. */
export const shape = changetype<Shape>(memory.data<u32>([17, 0, 0, 0, 0]));

export function learnShape(sourceDigits: usize, targetDigits: usize, wordBytes: usize, byteLength: usize): void {
  const flags = sourceDigits + targetDigits + 5;
  if (byteLength - flags >= 16) return;
  shape.sourceDigits = sourceDigits;
  shape.targetDigits = targetDigits;
  shape.byteLength = byteLength;
  shape.tailMask = (2 << i32(byteLength - flags)) - 1;
  shape.tailBlanks = (1 << i32(byteLength - flags)) - (1 << i32(wordBytes - flags));
}

/** Stores the addresses of the record at `at`, if it has the shape and another word follows it on its line. */
export function readLikeLast(at: usize, record: usize): bool {
  const sourceDigits = shape.sourceDigits;
  const targetDigits = shape.targetDigits;
  const slash = at + 2 + sourceDigits;
  const source = v128.load(at, 2);
  const target = v128.load(slash, 3);
  const tail = v128.load(slash + targetDigits, 3);
  const blanks = i8x16.bitmask(i8x16.le_u(tail, i8x16.splat(i8(SPACE))));
  const lineEnds = i8x16.bitmask(i8x16.eq(tail, i8x16.splat(i8(LF))));
  const faults =
    (u32(load<u16>(at)) ^ ZERO_X) |
    ((load<u32>(slash) << 8) ^ ((ZERO_X << 16) + (SLASH << 8))) |
    (u32(load<u8>(slash + targetDigits, 3)) ^ SLASH) |
    u32(inline.always(hexDigitsIn(source)) ^ sourceDigits) |
    u32(inline.always(hexDigitsIn(target)) ^ targetDigits) |
    (((blanks ^ shape.tailBlanks) | lineEnds) & shape.tailMask);
  if (faults !== 0) return false;
  const sourceBytes = inline.always(hexBytesOf(source, sourceDigits));
  v128.store(record, i8x16.narrow_i16x8_u(sourceBytes, inline.always(hexBytesOf(target, targetDigits))));
  return true;
}
