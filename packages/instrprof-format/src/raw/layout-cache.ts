import { equalBytes, toHex } from "@profkit/primitives";
import { encodeFlags } from "../flags.js";
import type { RawModule } from "./header.js";
import type { RawLayout } from "./layout.js";
import { recordFormat } from "./record-format.js";

interface Remembered {
  readonly key: string;
  readonly records: Uint8Array;
  readonly layout: RawLayout;
}

// Bounds memory when inputs come from many binaries. A layout and its plan take about twice its records' size.
const MAX_RECORD_BYTES = 24 * 2 ** 20;
const MAX_LAYOUTS = 256;

/** Recognises another run of a binary: the same header and, run-time addresses aside, the same records. */
export class LayoutCache {
  /** The most recently used comes first. */
  private readonly entries: Remembered[] = [];

  layoutOf(module: RawModule, learn: () => RawLayout): RawLayout {
    const key = keyOf(module);
    const at = this.entries.findIndex((entry) => entry.key === key && sameRecords(entry.records, module));
    const entry =
      at < 0 ? { key, layout: learn(), records: new Uint8Array(module.records.data) } : this.entries.splice(at, 1)[0];
    this.entries.unshift(entry);
    if (at < 0) this.evict();
    return entry.layout;
  }

  private evict(): void {
    let byteLength = 0;
    const tooMany = this.entries.findIndex(({ layout }, index) => {
      byteLength += 64 * layout.functions.length;
      return index > 0 && (byteLength > MAX_RECORD_BYTES || index === MAX_LAYOUTS);
    });
    if (tooMany >= 0) this.entries.length = tooMany;
  }
}

// The names need no comparing: each record holds its name's hash.
function keyOf({ header, ...module }: RawModule): string {
  return [
    header.version,
    encodeFlags(header.flags),
    header.pointerSize,
    header.littleEndian,
    header.binaryIds.map(toHex),
    header.counterByteLength,
    header.bitmapByteLength,
    module.records.data.length,
    module.names.data.length,
    module.vtableNames.data.length,
    ...(header.counterOnly ? [] : [module.countersDelta, module.bitmapDelta]),
  ].join();
}

function sameRecords(known: Uint8Array, { header, records }: RawModule): boolean {
  if (equalBytes(known, records.data)) return true;
  const { size, functionPointer, counterCount } = recordFormat(header.version, header.pointerSize);
  return sameWordsOutside(wordsOf(known), wordsOf(records.data), size / 4, functionPointer / 4, counterCount / 4);
}

function wordsOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

/** Compares records of `stride` words, leaving out those from `skipStart` up to `skipEnd`. */
function sameWordsOutside(a: Int32Array, b: Int32Array, stride: number, skipStart: number, skipEnd: number): boolean {
  // Each record's tail and the next one's head make one stretch, of an even number of words.
  let difference = differenceOf(a, b, 0, skipStart) | differenceOf(a, b, a.length - stride + skipEnd, a.length);
  for (let at = 0; at < a.length - stride && difference === 0; at += stride) {
    const end = at + stride + skipStart;
    for (let i = at + skipEnd; i < end; i += 2) difference |= (a[i] ^ b[i]) | (a[i + 1] ^ b[i + 1]);
  }
  return difference === 0;
}

function differenceOf(a: Int32Array, b: Int32Array, start: number, end: number): number {
  let difference = 0;
  for (let i = start; i < end; i++) difference |= a[i] ^ b[i];
  return difference;
}
