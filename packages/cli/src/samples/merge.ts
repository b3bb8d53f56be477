import { UsageError } from "../failure.js";
import type { Accumulator } from "../merge/accumulator.js";
import type { CommonMergeOptions } from "../merge/options.js";

/** `merge --sample`. */
export function sampleAccumulator(_options: CommonMergeOptions): Accumulator {
  throw new UsageError("--sample is not supported");
}
