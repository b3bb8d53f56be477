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
  for (let row = start; row < end; row++) {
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
  return end;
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
