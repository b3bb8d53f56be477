import type { U64Column } from "../u64-column.js";

/** How one input is added. */
export interface Scale {
  readonly weight: bigint;
  /** Where a sum stops. */
  readonly limit: bigint;
}

/** Adds one weighted count, given as halves, to a total. Returns false if the sum was held at the limit. */
function addCount(totals: U64Column, index: number, low: number, high: number, scale: Scale): boolean {
  const sum = totals.values[index] + ((BigInt(high) << 32n) + BigInt(low)) * scale.weight;
  totals.values[index] = sum > scale.limit ? scale.limit : sum;
  return sum <= scale.limit;
}

/**
 * Adds `source` rows from `start` up to `end` to the totals `shift` rows further on, while no `bigint` is needed.
 * Returns the row at which one is: that of a sum near the limit, or with `weighted`, of any count.
 */
function addSmallCounts(
  totals: Uint32Array,
  shift: number,
  source: Uint32Array,
  start: number,
  end: number,
  weighted: boolean,
): number {
  for (let row = start; row < end; ) {
    // One run leaves most counters at zero.
    while (row + 4 < end && areZero(source, 2 * row)) row += 4;
    for (const stop = Math.min(row + 4, end); row < stop; row++) {
      const low = source[2 * row];
      const high = source[2 * row + 1];
      if ((low | high) === 0) continue;
      const at = 2 * (row + shift);
      const lowSum = totals[at] + low;
      const highSum = totals[at + 1] + high + (lowSum > 0xffff_ffff ? 1 : 0);
      if (weighted || highSum >= 0xffff_ffff) return row;
      totals[at] = lowSum;
      totals[at + 1] = highSum;
    }
  }
  return end;
}

function areZero(cells: Uint32Array, at: number): boolean {
  const first = cells[at] | cells[at + 1] | cells[at + 2] | cells[at + 3];
  return (first | cells[at + 4] | cells[at + 5] | cells[at + 6] | cells[at + 7]) === 0;
}

/** Adds `count` rows of `source` to the totals from `target` on. Calls `onLimit` with each total that was held. */
export function addCounts(
  totals: U64Column,
  target: number,
  source: Uint32Array,
  start: number,
  count: number,
  scale: Scale,
  onLimit: (index: number) => void,
): void {
  const shift = target - start;
  const end = start + count;
  const weighted = scale.weight !== 1n;
  for (let row = start; row < end; row++) {
    row = addSmallCounts(totals.halves, shift, source, row, end, weighted);
    if (row < end && !addCount(totals, row + shift, source[2 * row], source[2 * row + 1], scale)) onLimit(row + shift);
  }
}
