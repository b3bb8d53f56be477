import { type ByteWriter, FormatError, halvesOf } from "@profkit/primitives";
import type { HashTableLayout } from "./hash-table-reader.js";

/** The items to write, by row. Their order decides the order within a bucket. */
export interface HashTableContent extends HashTableLayout {
  readonly hashes: BigUint64Array;
  writeKey(row: number): void;
  writeData(row: number): void;
}

const INITIAL_BUCKETS = 64;
const MAX_ITEMS_IN_BUCKET = 0xffff;
const NONE = -1;

/**
 * Writes an `OnDiskChainedHashTable` with the bytes that LLVM gives for the same insertion order, and returns the
 * table's offset. `out` must hold the file from its start, with something before the table: offset 0 means no bucket.
 */
export function writeHashTable(out: ByteWriter, content: HashTableContent): number {
  const hashHalves = halvesOf(content.hashes);
  const { heads, next } = chainItems(hashHalves);
  // Two cells an offset. The upper stays 0, as a writer holds at most 4 GiB.
  const bucketOffsets = new Uint32Array(2 * heads.length);
  for (let bucket = 0; bucket < heads.length; bucket++) {
    if (heads[bucket] === NONE) continue;
    bucketOffsets[2 * bucket] = out.byteLength;
    out.u16(chainLength(heads[bucket], next));
    for (let row = heads[bucket]; row !== NONE; row = next[row]) {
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

function chainLength(head: number, next: Int32Array): number {
  let length = 0;
  for (let row = head; row !== NONE; row = next[row]) length++;
  if (length <= MAX_ITEMS_IN_BUCKET) return length;
  throw new FormatError({ code: "limit", message: `${length} keys share a hash bucket; the format allows 65,535` });
}

// Each resize reverses chains, so LLVM's order can only be had by growing the table as it does.
function chainItems(hashHalves: Uint32Array): { heads: Int32Array; next: Int32Array } {
  const count = hashHalves.length / 2;
  const next = new Int32Array(count);
  let heads: Int32Array = new Int32Array(INITIAL_BUCKETS).fill(NONE);
  for (let row = 0; row < count; row++) {
    if (4 * (row + 1) >= 3 * heads.length) heads = resized(heads, heads.length * 2, next, hashHalves);
    const bucket = hashHalves[2 * row] & (heads.length - 1);
    next[row] = heads[bucket];
    heads[bucket] = row;
  }
  const finalCount = count <= 2 ? 1 : 2 ** (32 - Math.clz32(Math.floor((count * 4) / 3)));
  return { heads: finalCount === heads.length ? heads : resized(heads, finalCount, next, hashHalves), next };
}

function resized(old: Int32Array, bucketCount: number, next: Int32Array, hashHalves: Uint32Array): Int32Array {
  const heads = new Int32Array(bucketCount).fill(NONE);
  for (let from = 0; from < old.length; from++) {
    for (let row = old[from]; row !== NONE; ) {
      const following = next[row];
      const bucket = hashHalves[2 * row] & (bucketCount - 1);
      next[row] = heads[bucket];
      heads[bucket] = row;
      row = following;
    }
  }
  return heads;
}
