// A frame as files hold it, and LLVM's id of it: the first 8 bytes of the BLAKE3 hash of those 17 bytes.
import { allocate } from "@profkit/primitives/kernel/heap";
import { FRAME_BYTES } from "../src/protocol";
import { get, getWide, give, newWideColumn, setWide } from "./columns";

const ONLY_BLOCK_FLAGS = 0b1011;
const ROUNDS = 7;
const IV = memory.data<u32>([
  0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
]);
const PERMUTATION = memory.data<u8>([2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8]);
/** The word of the message that each half of each step takes, as a byte offset. */
const schedule = memory.data(16 * ROUNDS);
const message = memory.data(64, 16);

/** Gives the frames of `rows`, or all of them if that is 0, back to back. */
export function packFrames(
  guid: usize,
  lineOffset: usize,
  column: usize,
  isInline: usize,
  rows: usize,
  count: u32,
): usize {
  const packed = allocate(u64(FRAME_BYTES) * count);
  for (let index: u32 = 0; index < count; index++) {
    const row = rows === 0 ? index : get(rows, index);
    const at = packed + FRAME_BYTES * index;
    store<u64>(at, getWide(guid, row));
    store<u32>(at, get(lineOffset, row), 8);
    store<u32>(at, get(column, row), 12);
    store<u8>(at, load<u8>(isInline + row), 16);
  }
  give(packed, FRAME_BYTES * count);
  return packed;
}

/** Gives the id of each packed frame. */
export function hashFrames(packed: usize, count: u32): void {
  for (let i = 0; i < 16 * ROUNDS; i++) {
    store<u8>(schedule + i, i < 16 ? 4 * i : load<u8>(schedule + (i & ~15) - 16 + load<u8>(PERMUTATION + (i & 15))));
  }
  const ids = newWideColumn(count);
  for (let row: u32 = 0; row < count; row++) {
    v128.store(message, v128.load(packed + FRAME_BYTES * row));
    store<u8>(message, load<u8>(packed + FRAME_BYTES * row, 16), 16);
    setWide(ids, row, hashMessage());
  }
  give(ids, 8 * count);
}

// The state is four rows. Half a round mixes its columns; turning the rows then makes columns of its diagonals.
function hashMessage(): u64 {
  let a = v128.load(IV);
  let b = v128.load(IV, 16);
  let c = a;
  let d = i32x4(0, 0, FRAME_BYTES, ONLY_BLOCK_FLAGS);
  for (let half = 0; half < 2 * ROUNDS; half++) {
    a = i32x4.add(i32x4.add(a, b), wordsAt(schedule + 8 * half));
    d = rotateRight(v128.xor(d, a), 16);
    c = i32x4.add(c, d);
    b = rotateRight(v128.xor(b, c), 12);
    a = i32x4.add(i32x4.add(a, b), wordsAt(schedule + 8 * half + 1));
    d = rotateRight(v128.xor(d, a), 8);
    c = i32x4.add(c, d);
    b = rotateRight(v128.xor(b, c), 7);
    c = i32x4.shuffle(c, c, 2, 3, 0, 1);
    const isTurned = (half & 1) === 1;
    b = isTurned ? i32x4.shuffle(b, b, 3, 0, 1, 2) : i32x4.shuffle(b, b, 1, 2, 3, 0);
    d = isTurned ? i32x4.shuffle(d, d, 1, 2, 3, 0) : i32x4.shuffle(d, d, 3, 0, 1, 2);
  }
  return i64x2.extract_lane(v128.xor(a, c), 0);
}

function wordsAt(offsets: usize): v128 {
  return i32x4(
    load<i32>(message + load<u8>(offsets)),
    load<i32>(message + load<u8>(offsets, 2)),
    load<i32>(message + load<u8>(offsets, 4)),
    load<i32>(message + load<u8>(offsets, 6)),
  );
}

function rotateRight(words: v128, bits: i32): v128 {
  return v128.or(i32x4.shr_u(words, bits), i32x4.shl(words, 32 - bits));
}
