import { FormatError, type FormatErrorCode } from "./format-error.js";

/** How a {@link Cursor} reads, and how its errors say where they are. */
export interface CursorOptions {
  /** Defaults to true. */
  readonly littleEndian?: boolean;
  /** The offset that errors report for the first byte. Defaults to 0. */
  readonly baseOffset?: number;
  /** The section that errors name. */
  readonly section?: string;
}

const TWO_32 = 2 ** 32;
const MAX_LEB_BYTES = 16;

/** Bounds-checked reading of bytes in either byte order. Every failure is a `FormatError` with an offset. */
export class Cursor {
  /** All the bytes that the cursor may read. Hot loops can read them directly and then set `position`. */
  readonly data: Uint8Array;
  readonly view: DataView;
  readonly littleEndian: boolean;
  readonly baseOffset: number;
  readonly section: string | undefined;
  /** The index in `data` of the next byte. */
  position = 0;

  constructor(data: Uint8Array, options: CursorOptions = {}) {
    this.data = data;
    this.view = new DataView(data.buffer, data.byteOffset, data.byteLength);
    this.littleEndian = options.littleEndian ?? true;
    this.baseOffset = options.baseOffset ?? 0;
    this.section = options.section;
  }

  get remaining(): number {
    return this.data.length - this.position;
  }

  get atEnd(): boolean {
    return this.position >= this.data.length;
  }

  /** The position as errors report it. */
  get fileOffset(): number {
    return this.baseOffset + this.position;
  }

  /** An error at the current position, for the caller to throw. */
  error(code: FormatErrorCode, message: string, remedy?: string): FormatError {
    return new FormatError({ code, message, remedy, byteOffset: this.fileOffset, section: this.section });
  }

  /** Throws unless `byteLength` bytes remain. Call it before allocating for a count that the input gave. */
  need(byteLength: number, what?: string): void {
    if (!(byteLength >= 0 && byteLength <= this.data.length - this.position)) throw this.tooShort(byteLength, what);
  }

  /** Moves to an index in `data`; its end is a valid place. */
  seek(position: number, what?: string): this {
    if (!(position >= 0 && position <= this.data.length)) throw this.outside(position, what);
    this.position = position;
    return this;
  }

  skip(byteLength: number, what?: string): void {
    this.advance(byteLength, what);
  }

  /** Skips to the next multiple of `alignment`, counted from the start of `data`. */
  align(alignment: number): void {
    this.advance((alignment - (this.position % alignment)) % alignment, "padding");
  }

  u8(): number {
    if (this.position >= this.data.length) throw this.tooShort(1);
    return this.data[this.position++];
  }

  i8(): number {
    return this.view.getInt8(this.advance(1));
  }

  u16(): number {
    return this.view.getUint16(this.advance(2), this.littleEndian);
  }

  u32(): number {
    return this.view.getUint32(this.advance(4), this.littleEndian);
  }

  i32(): number {
    return this.view.getInt32(this.advance(4), this.littleEndian);
  }

  u64(): bigint {
    return this.view.getBigUint64(this.advance(8), this.littleEndian);
  }

  /** A u64 that is a size, count or offset. Throws if a `number` cannot hold it exactly. */
  u64AsNumber(what = "a size or offset"): number {
    const at = this.advance(8, what);
    const low = this.view.getUint32(this.littleEndian ? at : at + 4, this.littleEndian);
    const high = this.view.getUint32(this.littleEndian ? at + 4 : at, this.littleEndian);
    // The sum is a float to V8 even when it is small, and one float in `position` slows every cursor.
    if (high === 0) return low;
    const value = high * TWO_32 + low;
    if (value <= Number.MAX_SAFE_INTEGER) return value;
    this.position = at;
    throw this.error("malformed", `${what} is absurdly large: ${this.view.getBigUint64(at, this.littleEndian)}`);
  }

  /** An unsigned integer of 4 or 8 bytes, such as a pointer. */
  word(byteLength: 4 | 8): bigint {
    return byteLength === 8 ? this.u64() : BigInt(this.u32());
  }

  /** An unsigned LEB128 that is a size, count or index. Throws if a `number` cannot hold it exactly. */
  uleb(): number {
    const first = this.u8();
    return first < 0x80 ? first : this.longUleb(first);
  }

  /** A signed LEB128. Throws if a `number` cannot hold it exactly. */
  sleb(): number {
    const start = this.position;
    const first = this.u8();
    if (first < 0x80) return (first << 25) >> 25;
    this.position = start;
    const value = Number(this.sleb64());
    if (!Number.isSafeInteger(value)) throw this.lebTooLarge(start);
    return value;
  }

  /** An unsigned LEB128 of up to 64 bits. */
  uleb64(): bigint {
    const start = this.position;
    const value = this.lebBits();
    if (value >> 64n !== 0n) throw this.lebTooLarge(start);
    return value;
  }

  /** A signed LEB128 of up to 64 bits. */
  sleb64(): bigint {
    const start = this.position;
    const bits = this.lebBits();
    const value = BigInt.asIntN(7 * (this.position - start), bits);
    if (value !== BigInt.asIntN(64, value)) throw this.lebTooLarge(start);
    return value;
  }

  /** A view of the next bytes, not a copy. */
  bytes(byteLength: number, what?: string): Uint8Array {
    const at = this.advance(byteLength, what);
    return this.data.subarray(at, at + byteLength);
  }

  /** A view of the bytes before the next NUL, which is skipped. */
  cString(): Uint8Array {
    const end = this.data.indexOf(0, this.position);
    if (end < 0) throw this.error("truncated", "truncated: a string has no terminating NUL");
    const bytes = this.data.subarray(this.position, end);
    this.position = end + 1;
    return bytes;
  }

  /** Skips the next bytes and returns a cursor confined to them, whose errors still give file offsets. */
  child(byteLength: number, what?: string): Cursor {
    const baseOffset = this.fileOffset;
    return new Cursor(this.bytes(byteLength, what), {
      littleEndian: this.littleEndian,
      baseOffset,
      section: this.section,
    });
  }

  private advance(byteLength: number, what?: string): number {
    const at = this.position;
    this.need(byteLength, what);
    this.position = at + byteLength;
    return at;
  }

  // What is rare stays out of the small readers, which the JIT copies into every caller.
  private tooShort(byteLength: number, what = "the next field"): FormatError {
    return this.error(
      "truncated",
      `truncated: ${byteLength} bytes are needed for ${what} but ${this.remaining} remain`,
    );
  }

  private outside(position: number, what = "an offset"): FormatError {
    return this.error("truncated", `truncated: ${what} is at byte ${position} but there are ${this.data.length}`);
  }

  private longUleb(first: number): number {
    const start = this.position - 1;
    let value = first & 0x7f;
    for (let scale = 0x80, byte = first; byte >= 0x80; scale *= 0x80) {
      byte = this.lebByte(start);
      value += (byte & 0x7f) * scale;
    }
    if (value > Number.MAX_SAFE_INTEGER) throw this.lebTooLarge(start);
    return value;
  }

  private lebBits(): bigint {
    const start = this.position;
    let value = 0n;
    for (let shift = 0n, byte = 0x80; byte >= 0x80; shift += 7n) {
      byte = this.lebByte(start);
      value |= BigInt(byte & 0x7f) << shift;
    }
    return value;
  }

  // Assemblers may pad a LEB128 with empty bytes, so its length is limited apart from its value.
  private lebByte(start: number): number {
    if (this.position - start >= MAX_LEB_BYTES) throw this.lebTooLarge(start);
    return this.u8();
  }

  private lebTooLarge(start: number): FormatError {
    this.position = start;
    return this.error("malformed", "a LEB128 number is too large for its field");
  }
}
