import { FormatError, halvesOf } from "@profkit/primitives";
import { fieldMaximum, type MemInfoField, mergeRule } from "./model/mem-info.js";
import { NONE } from "./model/occurrences.js";

/** Throws if adding `added` to the given rows of `totals` would pass what a file can hold. */
export function checkSums(
  field: MemInfoField,
  totals: BigUint64Array,
  rows: Int32Array,
  added: BigUint64Array,
  weight: bigint,
): void {
  if (mergeRule(field) !== "sum") return;
  const maximum = fieldMaximum(field);
  if (bitsOf(added) * weight + bitsOf(totals) <= maximum) return;
  for (let i = 0; i < rows.length; i++) {
    const sum = added[i] * weight + (rows[i] === NONE ? 0n : totals[rows[i]]);
    if (sum <= maximum) continue;
    throw new FormatError({
      code: "limit",
      message: `a context's ${field} would reach ${sum}; a heap profile holds at most ${maximum}`,
      remedy: "Use smaller weights, or merge fewer runs.",
    });
  }
}

/** Joins one field of an input into the given rows of `totals`. Rows from `firstNewRow` on have no value yet. */
export function mergeColumn(
  field: MemInfoField,
  totals: BigUint64Array,
  rows: Int32Array,
  added: BigUint64Array,
  weight: bigint,
  firstNewRow: number,
): void {
  const rule = mergeRule(field);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (rule === "sum") totals[row] += added[i] * weight;
    else if (rule === "last" || row >= firstNewRow) totals[row] = added[i];
    else if (rule === "min" ? added[i] < totals[row] : added[i] > totals[row]) totals[row] = added[i];
  }
}

/** All values ORed, which bounds the largest. */
function bitsOf(column: BigUint64Array): bigint {
  const halves = halvesOf(column);
  let [low, high] = [0, 0];
  for (let at = 0; at < halves.length; at += 2) {
    low |= halves[at];
    high |= halves[at + 1];
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

/** Two histograms added cell by cell. */
export function addHistograms(a: BigUint64Array | undefined, b: BigUint64Array, weight: bigint): BigUint64Array {
  const sum = new BigUint64Array(Math.max(a?.length ?? 0, b.length));
  if (a) sum.set(a);
  for (let cell = 0; cell < b.length; cell++) sum[cell] += b[cell] * weight;
  return sum;
}
