import { fail } from "@profkit/primitives/kernel/host";
import {
  LEB_TOO_LARGE,
  MAX_REREADS,
  OUTSIDE_SECTION,
  TOO_MANY_REREADS,
  TRUNCATED,
  UNENDED_STRING,
  UNSUPPORTED_SIZE,
} from "../src/protocol";

const MAX_LEB_BITS: u64 = 7 * 16;
const FREE_BYTES: u64 = 1 << 20;

/** Bytes that were copied in: a whole section, one unit or one line table. */
@unmanaged
export class Piece {
  start: usize;
  end: usize;
  littleEndian: bool;
  /** Of a line table: its `LineTable`, once the program has run. */
  lineTable: usize;
  private bytesRead: u64;

  /** Accounts for a table that was read, so that overlapping ones cannot take quadratic time. */
  countRead(byteLength: usize): void {
    this.bytesRead += byteLength;
    const allowed = FREE_BYTES + u64(MAX_REREADS) * u64(this.end - this.start);
    if (this.bytesRead > allowed) fail(TOO_MANY_REREADS, this.start, 0, 0);
  }
}

/** Bounds-checked reading in either byte order. */
@unmanaged
export class Reader {
  position: usize;
  end: usize;
  littleEndian: bool;

  open(piece: Piece, offset: u64): Reader {
    const byteLength = u64(piece.end - piece.start);
    if (offset > byteLength) fail(OUTSIDE_SECTION, piece.start, offset, byteLength);
    this.position = piece.start + usize(offset);
    this.end = piece.end;
    this.littleEndian = piece.littleEndian;
    return this;
  }

  /** Returns the address of the skipped bytes. */
  skip(byteLength: u64): usize {
    const at = this.position;
    if (byteLength > u64(this.end - at)) fail(TRUNCATED, at, byteLength, this.end - at);
    this.position = at + usize(byteLength);
    return at;
  }

  byte(): u32 {
    const at = this.position;
    if (at >= this.end) fail(TRUNCATED, at, 1, 0);
    this.position = at + 1;
    return load<u8>(at);
  }

  unsigned(byteLength: u32): u64 {
    if (byteLength - 1 > 7) fail(UNSUPPORTED_SIZE, this.position, byteLength, 0);
    const word = load<u64>(inline.always(this.skip(byteLength)));
    const unused = u64(64 - 8 * byteLength);
    return (this.littleEndian ? word << unused : bswap(word)) >> unused;
  }

  uleb(): u64 {
    const at = this.position;
    const bits = ctz(lastBytesAt(at)) + 1;
    if (bits > 32 || bits >> 3 > u32(this.end - at)) return this.longUleb();
    this.position = at + (bits >> 3);
    const word = load<u32>(at) & (u32.MAX_VALUE >> (32 - bits));
    return (word & 0x7f) | ((word >> 1) & 0x3f80) | ((word >> 2) & 0x1fc000) | ((word >> 3) & 0xfe00000);
  }

  /** An unsigned LEB128 for a field of 32 bits, which holds a larger one at its top. */
  uleb32(): u32 {
    return u32(min<u64>(inline.always(this.uleb()), u32.MAX_VALUE));
  }

  sleb(): i64 {
    const start = this.position;
    let value: i64 = 0;
    let shift: u64 = 0;
    for (let byte: u32 = 0x80; byte >= 0x80; shift += 7) {
      byte = this.byte();
      if (shift < 64) value |= i64(byte & 0x7f) << shift;
      const isSignOnly = (byte & 0x7f) === (value < 0 ? 0x7f : 0);
      if (shift >= 63 && (!isSignOnly || shift >= MAX_LEB_BITS)) fail(LEB_TOO_LARGE, start, 0, 0);
    }
    return shift < 64 ? (value << (64 - shift)) >> (64 - shift) : value;
  }

  skipLeb(): void {
    while (inline.always(this.byte()) >= 0x80);
  }

  /** Returns the string's address. */
  skipString(): usize {
    const start = this.position;
    let at = start;
    while (at < this.end && load<u8>(at) !== 0) at++;
    if (at === this.end) fail(UNENDED_STRING, start, 0, 0);
    this.position = at + 1;
    return start;
  }

  // Assemblers may pad a LEB128 with empty bytes, so its length is limited apart from its value.
  private longUleb(): u64 {
    const start = this.position;
    let value: u64 = 0;
    for (let shift: u64 = 0, byte: u32 = 0x80; byte >= 0x80; shift += 7) {
      byte = inline.always(this.byte());
      const bits = u64(byte & 0x7f);
      if (shift >= 63 && (bits > u64(shift === 63) || shift >= MAX_LEB_BITS)) fail(LEB_TOO_LARGE, start, 0, 0);
      value |= bits << shift;
    }
    return value;
  }
}

/** The top bit of each of four bytes that would end a LEB128. */
export function lastBytesAt(at: usize): u32 {
  return ~load<u32>(at) & 0x80808080;
}

/** The reader that lives in `memory.data(READER_BYTES)`. */
export function readerAt(address: usize): Reader {
  return changetype<Reader>(address);
}

export const READER_BYTES = i32(offsetof<Reader>());
