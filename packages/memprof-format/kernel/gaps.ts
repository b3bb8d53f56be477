// Adds up the allocations that could not be placed, by their cause.
import { allocate } from "@profkit/primitives/kernel/heap";
import { GAP_CELLS } from "../src/protocol";
import { get, getWide, give, newIndex, setWide } from "./columns";

const GAP_BYTES: u32 = 8 * GAP_CELLS;

/**
 * `gaps` has the triples of `buildRecords`. Gives a row for all blocks, and then one for each cause and fate. A row is
 * those two in one cell, then the sums of the low and the high halves of the counts, and those of the sizes.
 */
export function sumGaps(gaps: usize, gapCount: u32, counts: usize, sizes: usize, blockCount: u32): void {
  const rowOfKey = newIndex();
  for (let gap: u32 = 0; gap < gapCount; gap++) rowOfKey.add(load<u64>(gaps + 12 * gap, 4), rowOfKey.count + 1);
  const rows = allocate(u64(GAP_BYTES) * (rowOfKey.count + 1));
  for (let block: u32 = 0; block < blockCount; block++) addBlock(rows, getWide(counts, block), getWide(sizes, block));
  for (let gap: u32 = 0; gap < gapCount; gap++) {
    const key = load<u64>(gaps + 12 * gap, 4);
    const row = rows + GAP_BYTES * rowOfKey.get(key);
    setWide(row, 0, key);
    addBlock(row, getWide(counts, get(gaps, 3 * gap)), getWide(sizes, get(gaps, 3 * gap)));
  }
  give(rows, GAP_BYTES * (rowOfKey.count + 1));
}

function addBlock(row: usize, count: u64, size: u64): void {
  v128.store(row, i64x2.add(v128.load(row, 8), i64x2.extend_low_i32x4_u(i64x2.splat(count))), 8);
  v128.store(row, i64x2.add(v128.load(row, 24), i64x2.extend_low_i32x4_u(i64x2.splat(size))), 24);
}
