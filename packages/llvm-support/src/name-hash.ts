import { encodeText, toHex } from "@profkit/primitives";
import { withKernel } from "./support-kernel.js";

const BATCH_NAMES = 1024;
const MOST_BYTES_BETWEEN_NAMES = 2048;

/** LLVM's hash of a name, also called its GUID: the first 8 bytes of the MD5 digest, little-endian. */
export function nameHash(name: string | Uint8Array): bigint {
  const bytes = encodeText(name);
  return withKernel((kernel) => BigInt.asUintN(64, kernel.exports.hashName(kernel.put(bytes), bytes.length)));
}

/** What `-funique-internal-linkage-names` appends to the local functions of a source file: its path's MD5, in decimal. */
export function uniqueSuffixOf(path: string): string {
  const bytes = encodeText(path);
  return withKernel((kernel) => {
    kernel.exports.hashName(kernel.put(bytes), bytes.length);
    const digest = Int32Array.of(0, 1, 2, 3).map((word) => kernel.exports.digestWord(word));
    return `.__uniq.${BigInt(`0x${toHex(new Uint8Array(digest.buffer))}`)}`;
  });
}

/** {@link nameHash} of each name. It hashes eight at once. */
export function nameHashes(names: readonly Uint8Array[]): BigUint64Array {
  const hashes = new BigUint64Array(names.length);
  for (let first = 0; first < names.length; first += BATCH_NAMES) {
    hashBatch(names.slice(first, first + BATCH_NAMES), hashes.subarray(first));
  }
  return hashes;
}

/** {@link nameHash} of each string at the offsets of a table, such as ELF's. A string ends at a NUL, or with the table. */
export function nameHashesAt(table: Uint8Array, offsets: Uint32Array): BigUint64Array {
  const hashes = new BigUint64Array(offsets.length);
  for (let first = 0; first < offsets.length; first += BATCH_NAMES) {
    hashBatchAt(table, offsets.subarray(first, first + BATCH_NAMES), hashes.subarray(first));
  }
  return hashes;
}

// Neighbouring symbols mostly have neighbouring names, so a run of them is copied in one piece.
function hashBatchAt(table: Uint8Array, offsets: Uint32Array, into: BigUint64Array): void {
  withKernel((kernel) => {
    const spans = new Uint32Array(2 * offsets.length);
    for (let first = 0, end = 1; first < offsets.length; first = end++) {
      while (
        end < offsets.length &&
        offsets[end] >= offsets[end - 1] &&
        offsets[end] - offsets[end - 1] < MOST_BYTES_BETWEEN_NAMES
      )
        end++;
      const lastEnd = table.indexOf(0, offsets[end - 1]);
      const run = table.subarray(offsets[first], lastEnd < 0 ? table.length : lastEnd);
      const address = kernel.allocate(run.length + 1);
      kernel.bytes.set(run, address);
      for (let i = first; i < end; i++) spans[2 * i] = address + Math.min(offsets[i] - offsets[first], run.length);
    }
    const spansAt = kernel.put(spans);
    kernel.exports.hashStrings(spansAt, offsets.length);
    into.set(kernel.view(BigUint64Array, spansAt, offsets.length));
  });
}

function hashBatch(names: readonly Uint8Array[], into: BigUint64Array): void {
  withKernel((kernel) => {
    const spansAt = kernel.allocate(8 * names.length);
    let at = kernel.allocate(names.reduce((total, name) => total + name.length, 0));
    const spans = kernel.view(Uint32Array, spansAt, 2 * names.length);
    const { bytes } = kernel;
    for (let i = 0; i < names.length; at += names[i++].length) {
      bytes.set(names[i], at);
      spans[2 * i] = at;
      spans[2 * i + 1] = names[i].length;
    }
    kernel.exports.hashNames(spansAt, names.length, spansAt);
    into.set(kernel.view(BigUint64Array, spansAt, names.length));
  });
}

/**
 * Writes a name's hash to one row of a 64-bit column, given as `halvesOf(column)`.
 * @deprecated Use {@link nameHashes}, which is faster.
 */
export function storeNameHash(name: Uint8Array, halves: Uint32Array, row: number): void {
  const hash = nameHash(name);
  halves[2 * row] = Number(hash & 0xffff_ffffn);
  halves[2 * row + 1] = Number(hash >> 32n);
}
