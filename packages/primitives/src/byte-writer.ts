import { MAX_READ_BYTES } from "./byte-source.js";
import { encodeText } from "./bytes.js";
import { FormatError } from "./format-error.js";

/** Takes the place of that many bytes in a file that is streamed. When their turn comes, `stream` must pass exactly those. */
export type WriteLater = (byteLength: number, stream: (write: (bytes: Uint8Array) => void) => void) => void;

/** A growing buffer that writes numbers in little-endian order. Past 4 GiB it throws a `FormatError`. */
export class ByteWriter {
  private data: Uint8Array;
  private view: DataView;
  private used = 0;

  constructor(initialCapacity = 1024) {
    this.data = new Uint8Array(initialCapacity);
    this.view = new DataView(this.data.buffer);
  }

  /** How many bytes have been written, which is the offset of the next one. */
  get byteLength(): number {
    return this.used;
  }

  u8(value: number): void {
    const at = this.zeros(1);
    this.data[at] = value;
  }

  u16(value: number): void {
    const at = this.zeros(2);
    this.view.setUint16(at, value, true);
  }

  u32(value: number): void {
    const at = this.zeros(4);
    this.view.setUint32(at, value, true);
  }

  u64(value: bigint | number): void {
    this.patchU64(this.zeros(8), value);
  }

  /** Writes `count` rows of a 64-bit column, given as `halvesOf(column)`, with no `bigint`. */
  u64Rows(halves: Uint32Array, start: number, count: number): void {
    let at = this.zeros(8 * count);
    for (let i = 2 * start; i < 2 * (start + count); i++, at += 4) {
      if (halves[i] !== 0) this.view.setUint32(at, halves[i], true);
    }
  }

  uleb(value: bigint | number): void {
    if (typeof value === "bigint" && value > Number.MAX_SAFE_INTEGER) {
      this.u8(Number(value & 0x7fn) | 0x80);
      this.uleb(value >> 7n);
      return;
    }
    let rest = Number(value);
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.u8((rest % 0x80) | 0x80);
    this.u8(rest);
  }

  bytes(bytes: Uint8Array): void {
    const at = this.zeros(bytes.length);
    this.data.set(bytes, at);
  }

  /** Writes text as UTF-8. */
  text(text: string): void {
    const start = this.zeros(text.length);
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code >= 0x80) {
        this.used = start + i;
        this.bytes(encodeText(text.slice(i)));
        return;
      }
      this.data[start + i] = code;
    }
  }

  /** Writes zero bytes and returns the offset of the first, to patch later. */
  zeros(byteLength: number): number {
    const at = this.used;
    this.used += byteLength;
    if (this.used > this.data.length) this.grow(this.used, at);
    return at;
  }

  /** Makes room for that many more bytes in one step. */
  reserve(byteLength: number): void {
    const needed = Math.min(this.used + byteLength, MAX_READ_BYTES);
    if (needed > this.data.length) this.grow(needed, this.used);
  }

  /** Writes zero bytes up to the next multiple of `alignment`. */
  align(alignment: number): void {
    this.zeros((alignment - (this.used % alignment)) % alignment);
  }

  patchU32(byteOffset: number, value: number): void {
    this.view.setUint32(byteOffset, value, true);
  }

  patchU64(byteOffset: number, value: bigint | number): void {
    if (typeof value === "bigint") {
      this.view.setBigUint64(byteOffset, value, true);
    } else {
      this.view.setUint32(byteOffset, value >>> 0, true);
      this.view.setUint32(byteOffset + 4, Math.floor(value / 2 ** 32), true);
    }
  }

  /** A view of all that has been written. */
  finish(): Uint8Array {
    return this.data.subarray(0, this.used);
  }

  private grow(needed: number, written: number): void {
    if (needed > MAX_READ_BYTES) throw new FormatError({ code: "limit", message: "the output would pass 4 GiB" });
    const larger = new Uint8Array(Math.max(needed, Math.min(this.data.length * 2, MAX_READ_BYTES)));
    larger.set(this.data.subarray(0, written));
    this.data = larger;
    this.view = new DataView(larger.buffer);
  }
}
