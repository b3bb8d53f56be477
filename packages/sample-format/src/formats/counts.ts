import { halvesOf } from "@profkit/primitives";

const SMALL_COUNTS = Array.from({ length: 1024 }, (_, count) => BigInt(count));
const scratch = new BigUint64Array(1);
const scratchHalves = halvesOf(scratch);

/** `BigInt(value)` for a safe integer from 0 up, several times as fast. Most counts are small, and those are shared. */
export function countOf(value: number): bigint {
  if (value < SMALL_COUNTS.length) return SMALL_COUNTS[value];
  scratchHalves[0] = value;
  scratchHalves[1] = value / 2 ** 32;
  return scratch[0];
}
