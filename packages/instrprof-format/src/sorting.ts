import { compareU64 } from "@profkit/primitives";
import type { FunctionLayout } from "./function-table.js";

const END_OF_NAME = -1;

/**
 * A table's rows by name, as bytes, and then by hash: the order in which both formats are written. Mangled names share
 * long prefixes, so this is a three-way radix quicksort, which does not compare them again and again.
 */
export function sortedRows({ names, hashes, length }: FunctionLayout): Uint32Array {
  const rows = new Uint32Array(length).map((_, row) => row);
  const bounds = new Uint32Array(2);
  // Three cells a range of rows: its start, its end, and how many bytes its names are known to share.
  const ranges = [0, length, 0];
  while (ranges.length > 0) {
    const top = ranges.length - 3;
    const start = ranges[top];
    const end = ranges[top + 1];
    const known = ranges[top + 2];
    ranges.length = top;
    if (end - start < 2) continue;
    const depth = sharedLength(names, rows, start, end, known);
    const pivot = byteAt(names[rows[(start + end) >>> 1]], depth);
    partition(names, rows, start, end, depth, pivot, bounds);
    ranges.push(start, bounds[0], depth, bounds[1], end, depth);
    if (pivot !== END_OF_NAME) ranges.push(bounds[0], bounds[1], depth + 1);
    else rows.subarray(bounds[0], bounds[1]).sort((a, b) => compareU64(hashes[a], hashes[b]));
  }
  return rows;
}

function byteAt(name: Uint8Array, depth: number): number {
  return depth < name.length ? name[depth] : END_OF_NAME;
}

function sharedLength(
  names: readonly Uint8Array[],
  rows: Uint32Array,
  start: number,
  end: number,
  known: number,
): number {
  const first = names[rows[start]];
  let shared = first.length;
  for (let i = end - 1; i > start && shared > known; i--) {
    const name = names[rows[i]];
    const limit = Math.min(shared, name.length);
    for (shared = known; shared < limit && name[shared] === first[shared]; ) shared++;
  }
  return shared;
}

/** Leaves in `bounds` the range of the rows whose byte equals the pivot, with smaller ones before and larger after. */
function partition(
  names: readonly Uint8Array[],
  rows: Uint32Array,
  start: number,
  end: number,
  depth: number,
  pivot: number,
  bounds: Uint32Array,
): void {
  let below = start;
  let above = end;
  for (let i = start; i < above; ) {
    const row = rows[i];
    const byte = byteAt(names[row], depth);
    if (byte > pivot) {
      rows[i] = rows[--above];
      rows[above] = row;
    } else if (byte < pivot) {
      rows[i++] = rows[below];
      rows[below++] = row;
    } else {
      i++;
    }
  }
  bounds[0] = below;
  bounds[1] = above;
}
