import { viewResults, withKernel } from "../heap-kernel.js";
import type { HeapProfile } from "../model/heap-profile.js";
import { COLD, HOT, NOT_COLD } from "../protocol.js";
import { judgeInKernel } from "./verdict.js";

/** LLVM's summary of a heap profile. Of contexts with equal frames it counts the first only. */
export interface HeapSummary {
  readonly contexts: number;
  readonly coldContexts: number;
  readonly hotContexts: number;
  /** The most bytes that one context of each kind allocated. */
  readonly maxColdBytes: bigint;
  readonly maxWarmBytes: bigint;
  readonly maxHotBytes: bigint;
}

/** The summary that LLVM stores and prints, at its default thresholds. */
export function summarizeHeapProfile({ stacks, contexts, records }: HeapProfile): HeapSummary {
  const tallies = withKernel((kernel) => {
    const { TotalSize } = contexts.fields;
    const verdicts = judgeInKernel(kernel, contexts, {});
    const [sizes, contextStacks, sites] = [TotalSize, contexts.stack, records.allocSiteContext].map((column) =>
      column ? kernel.put(column) : 0,
    );
    kernel.exports.tallyVerdicts(verdicts, sizes, contextStacks, stacks.length, sites, records.allocSiteContext.length);
    return new BigUint64Array(viewResults(kernel)[1].slice().buffer);
  });
  const [cold, warm, hot] = [COLD, NOT_COLD, HOT].map((verdict) => ({
    count: Number(tallies[2 * verdict]),
    largest: tallies[2 * verdict + 1],
  }));
  return {
    contexts: cold.count + warm.count + hot.count,
    coldContexts: cold.count,
    hotContexts: hot.count,
    maxColdBytes: cold.largest,
    maxWarmBytes: warm.largest,
    maxHotBytes: hot.largest,
  };
}
