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

// Addresses change from run to run. Copying them over the known ones leaves the comparing to native code.
function sameRecords(known: Uint8Array, { header, records }: RawModule): boolean {
  if (equalBytes(known, records.data)) return true;
  const { size, functionPointer, counterCount } = recordFormat(header.version, header.pointerSize);
  copyWords(wordsOf(records.data), wordsOf(known), size / 4, functionPointer / 4, counterCount / 4);
  return equalBytes(known, records.data);
}

function wordsOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

/** Copies the words from `start` up to `end`, an even number, of each record of `stride` words. */
function copyWords(from: Int32Array, to: Int32Array, stride: number, start: number, end: number): void {
  for (let record = 0; record < from.length; record += stride) {
    for (let i = record + start; i < record + end; i += 2) {
      to[i] = from[i];
      to[i + 1] = from[i + 1];
    }
  }
}
