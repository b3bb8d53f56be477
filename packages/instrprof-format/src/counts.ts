import { U64_MAX } from "@profkit/primitives";

/** In counter 0, these two values are no counts: they mark a function as hot or warm. */
const PSEUDO_HOT = U64_MAX;
const PSEUDO_WARM = U64_MAX - 1n;
/** Where a sum stops, so that it is never taken for a mark. */
export const MAX_COUNT = U64_MAX - 2n;

/** Whether a record's counters are a mark of "hot" or "warm", as supplementing with samples leaves them. */
export function pseudoCountOf(counters: BigUint64Array): "hot" | "warm" | undefined {
  if (counters[0] < PSEUDO_WARM) return undefined;
  return counters[0] === PSEUDO_HOT ? "hot" : "warm";
}

/** {@link pseudoCountOf} for the counter at `index` of a column's halves. */
export function isPseudoCount(halves: Uint32Array, index: number): boolean {
  return halves[2 * index + 1] === 0xffff_ffff && halves[2 * index] >= 0xffff_fffe;
}
