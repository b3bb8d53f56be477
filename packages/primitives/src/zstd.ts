import { Decompress, decompress } from "fzstd";
import { concatBytes } from "./bytes.js";
import { Cursor } from "./cursor.js";
import { xxh64 } from "./xxh64.js";

const FRAME_MAGIC = 0xfd2f_b528;
const SKIPPABLE_MAGIC = 0x184d_2a50;
const REPEATED_BYTE_BLOCK = 1;
// As in the zstd tool. fzstd shifts the whole window after each block, so a larger one would seem to hang.
const MAX_WINDOW_LOG = 27;

interface Frame {
  readonly bytes: Uint8Array;
  /** 0 if the frame does not say. */
  readonly plainByteLength: number;
  readonly checksum: number | undefined;
}

/** Undoes zstd frames. Throws a `RangeError` past `maxByteLength`, and another error on damage. */
export function unzstdAtMost(compressed: Uint8Array, maxByteLength: number): Uint8Array {
  const frames: Uint8Array[] = [];
  let room = maxByteLength;
  for (const cursor = new Cursor(compressed); !cursor.atEnd; ) {
    const frame = nextFrame(cursor);
    if (frame === undefined) continue;
    const plain = decodeFrame(frame, room);
    // fzstd skips the checksum, and a changed literal would pass for a count.
    if (frame.checksum !== undefined && frame.checksum !== Number(BigInt.asUintN(32, xxh64(plain)))) {
      throw new Error("the checksum does not match");
    }
    frames.push(plain);
    room -= plain.length;
  }
  return frames.length === 1 ? frames[0] : concatBytes(frames);
}

// The layout is in section 3.1 of RFC 8878.
function nextFrame(cursor: Cursor): Frame | undefined {
  const start = cursor.position;
  const magic = cursor.u32();
  if (magic >>> 4 === SKIPPABLE_MAGIC >>> 4) {
    cursor.skip(cursor.u32(), "a skippable frame");
    return undefined;
  }
  if (magic !== FRAME_MAGIC) throw new Error(`no frame begins at byte ${start}`);
  const descriptor = cursor.u8();
  const singleSegment = (descriptor >> 5) & 1;
  const windowLog = singleSegment ? 0 : 10 + (cursor.u8() >> 3);
  cursor.skip([0, 1, 2, 4][descriptor & 3], "a dictionary id");
  const size = cursor.bytes([singleSegment, 2, 4, 8][descriptor >> 6], "a frame's size");
  const plainByteLength = size.reduceRight((sum, byte) => 256 * sum + byte, 0) + (size.length === 2 ? 256 : 0);
  if (plainByteLength === 0 && windowLog > MAX_WINDOW_LOG) throw new Error("its window is larger than 128 MiB");
  for (let last = 0; last === 0; ) {
    const header = cursor.u16() | (cursor.u8() << 16);
    cursor.skip(((header >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : header >> 3, "a block");
    last = header & 1;
  }
  const checksum = descriptor & 4 ? cursor.u32() : undefined;
  return { bytes: cursor.data.subarray(start, cursor.position), plainByteLength, checksum };
}

function decodeFrame({ bytes, plainByteLength }: Frame, maxByteLength: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let byteLength = plainByteLength;
  const checkLength = (): void => {
    if (byteLength > maxByteLength) throw new RangeError("it holds more than it announces");
  };
  checkLength();
  if (plainByteLength > 0) return decompress(bytes, new Uint8Array(plainByteLength));
  new Decompress((chunk: Uint8Array): void => {
    byteLength += chunk.length;
    checkLength();
    chunks.push(chunk);
  }).push(bytes, true);
  return concatBytes(chunks);
}
