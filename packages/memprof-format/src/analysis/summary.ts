import { halvesOf } from "@profkit/primitives";
import type { HeapProfile } from "../model/heap-profile.js";
import { createJudge } from "./verdict.js";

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
  const judge = createJudge(contexts.fields);
  const [cold, notcold, hot] = [0, 0, 0].map(() => ({ count: 0, low: 0, high: 0 }));
  const sizes = halvesOf(contexts.fields.TotalSize ?? new BigUint64Array(contexts.length));
  const counted = firstOfEachStack(records.allocSiteContext, contexts.stack, stacks.length);
  for (let index = 0; index < counted.length; index++) {
    const context = counted[index];
    const verdict = judge(context);
    addContext(
      verdict === "cold" ? cold : verdict === "hot" ? hot : notcold,
      sizes[2 * context],
      sizes[2 * context + 1],
    );
  }
  const largest = ({ low, high }: Tally): bigint => (BigInt(high) << 32n) | BigInt(low);
  return {
    contexts: cold.count + notcold.count + hot.count,
    coldContexts: cold.count,
    hotContexts: hot.count,
    maxColdBytes: largest(cold),
    maxWarmBytes: largest(notcold),
    maxHotBytes: largest(hot),
  };
}

function firstOfEachStack(sites: Uint32Array, stackOf: Uint32Array, stackCount: number): Uint32Array {
  const seen = new Uint8Array(stackCount).fill(0);
  const firsts = new Uint32Array(stackOf.length);
  let count = 0;
  for (let site = 0; site < sites.length; site++) {
    const stack = stackOf[sites[site]];
    if (seen[stack] === 0) firsts[count++] = sites[site];
    seen[stack] = 1;
  }
  return firsts.subarray(0, count);
}

/** Some contexts, with the halves of the most bytes that one of them allocated. */
type Tally = Record<"count" | "low" | "high", number>;

function addContext(tally: Tally, low: number, high: number): void {
  tally.count++;
  if (high < tally.high || (high === tally.high && low <= tally.low)) return;
  tally.low = low;
  tally.high = high;
}
