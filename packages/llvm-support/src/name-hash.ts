import { encodeText, toHex } from "@profkit/primitives";
import { withKernel } from "./support-kernel.js";

const BATCH_NAMES = 1024;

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
