import { type ByteWriter, FormatError, halvesOf } from "@profkit/primitives";
import type { HashTableLayout } from "./hash-table-reader.js";
import { withKernel } from "./support-kernel.js";

/** The items to write, by row. Their order decides the order within a bucket. */
export interface HashTableContent extends HashTableLayout {
  readonly hashes: BigUint64Array;
  writeKey(row: number): void;
  writeData(row: number): void;
}

const MAX_ITEMS_IN_BUCKET = 0xffff;

/**
 * Writes an `OnDiskChainedHashTable` with the bytes that LLVM gives for the same insertion order, and returns the
 * table's offset. `out` must hold the file from its start, with something before the table: offset 0 means no bucket.
 */
export function writeHashTable(out: ByteWriter, content: HashTableContent): number {
  const hashHalves = halvesOf(content.hashes);
  const { heads, next } = chainItems(content.hashes);
  // Two cells an offset. The upper stays 0, as a writer holds at most 4 GiB.
  const bucketOffsets = new Uint32Array(2 * heads.length);
  for (let bucket = 0; bucket < heads.length; bucket++) {
    if (heads[bucket] === 0) continue;
    bucketOffsets[2 * bucket] = out.byteLength;
    out.u16(chainLength(heads[bucket], next));
    for (let row = heads[bucket] - 1; row >= 0; row = next[row] - 1) {
      out.u64Rows(hashHalves, row, 1);
      writeItem(out, content, row);
    }
  }
  out.align(8);
  const tableOffset = out.byteLength;
  out.u64(heads.length);
  out.u64(next.length);
  out.bytes(new Uint8Array(bucketOffsets.buffer));
  return tableOffset;
}

function writeItem(out: ByteWriter, content: HashTableContent, row: number): void {
  const statesKeyLength = content.fixedKeyLength === undefined;
  const lengthsOffset = out.zeros(statesKeyLength ? 16 : 8);
  const keyOffset = out.byteLength;
  content.writeKey(row);
  const dataOffset = out.byteLength;
  content.writeData(row);
  if (statesKeyLength) out.patchU64(lengthsOffset, dataOffset - keyOffset);
  out.patchU64(keyOffset - 8, out.byteLength - dataOffset);
}

function chainLength(head: number, next: Uint32Array): number {
  let length = 0;
  for (let link = head; link !== 0; link = next[link - 1]) length++;
  if (length <= MAX_ITEMS_IN_BUCKET) return length;
  throw new FormatError({ code: "limit", message: `${length} keys share a hash bucket; the format allows 65,535` });
}

/** A cell of either column is a row plus 1, or 0 at the end of a chain. */
function chainItems(hashes: BigUint64Array): { heads: Uint32Array; next: Uint32Array } {
  return withKernel((kernel) => {
    const { exports } = kernel;
    const heads = kernel.allocate(Number(exports.headsByteLength(hashes.length)));
    const next = kernel.allocate(4 * hashes.length);
    exports.chainItems(kernel.put(hashes), hashes.length, heads, next);
    return {
      heads: kernel.view(Uint32Array, heads, exports.bucketCountFor(hashes.length)).slice(),
      next: kernel.view(Uint32Array, next, hashes.length).slice(),
    };
  });
}
