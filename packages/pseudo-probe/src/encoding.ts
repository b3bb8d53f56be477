import type { Cursor } from "@profkit/primitives";

/** What a probe stands for: the values of `ProbeMap.type`. */
export const ProbeType = { Block: 0, IndirectCall: 1, DirectCall: 2 } as const;

/** The word size and byte order of the target. */
export interface Encoding {
  readonly littleEndian: boolean;
  readonly pointerSize: 4 | 8;
}

export type OnProgress = (done: number, total: number) => void;

export const PROBE_SECTION = ".pseudo_probe";
export const DESCRIPTOR_SECTION = ".pseudo_probe_desc";
export const GUID_BYTES = 8;
/** An inlinee's call index, GUID and two counts, when each number takes one byte. */
export const SHORT_INLINEE_BYTES = 1 + GUID_BYTES + 2;

const [TYPE_BITS, IS_SENTINEL, HAS_DISCRIMINATOR, IS_DELTA] = [0x0f, 0x20, 0x40, 0x80];

/** An index, count or discriminator. LLVM keeps each in 32 bits. */
export function readU32Leb(cursor: Cursor, what: string): number {
  const start = cursor.position;
  const value = cursor.uleb();
  if (value <= 0xffff_ffff) return value;
  throw cursor.seek(start).error("malformed", `${what} does not fit in 32 bits: ${value}`);
}

/** The fields of the probe last read. This is the general path; nearly all probes take the short one below. */
export class ProbeFields {
  index = 0;
  type = 0;
  discriminator = 0;
  form: "delta" | "absolute" | "sentinel" = "delta";
  delta = 0;
  /** An absolute address, or the GUID of the symbol that a sentinel names. */
  word = 0n;

  read(cursor: Cursor, pointerSize: 4 | 8): void {
    this.index = readU32Leb(cursor, "a probe's index");
    const tag = cursor.u8();
    this.type = tag & TYPE_BITS;
    if (this.type > ProbeType.DirectCall || (tag & IS_SENTINEL && tag & IS_DELTA)) {
      throw cursor.seek(cursor.position - 1).error("malformed", `0x${tag.toString(16)} is not a probe's type`);
    }
    this.form = tag & IS_DELTA ? "delta" : tag & IS_SENTINEL ? "sentinel" : "absolute";
    if (this.form === "delta") this.delta = cursor.sleb();
    else this.word = cursor.word(this.form === "sentinel" ? GUID_BYTES : pointerSize);
    this.discriminator = tag & HAS_DISCRIMINATOR ? readU32Leb(cursor, "a discriminator") : 0;
  }
}

// A short probe has a one-byte index, no attributes, and a delta of one or two bytes. These functions take the four
// bytes at its start as a little-endian int32, and avoid branches because a delta's length is unpredictable.

export function isShortProbe(word: number): boolean {
  return (word & 0xff80) >>> 8 <= 0x82 && (word & 0x8080) === 0x8000 && (word & (word << 8)) >= 0;
}

export function shortProbeLength(word: number): number {
  return 3 + ((word >> 23) & 1);
}

export function shortProbeDelta(word: number): number {
  const unusedBits = 25 - 7 * ((word >> 23) & 1);
  return ((((word >> 16) & 0x7f) | ((word >> 17) & 0x3f80)) << unusedBits) >> unusedBits;
}
