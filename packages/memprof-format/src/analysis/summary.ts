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
  const seen = new Uint8Array(stacks.length);
  const count = { cold: 0, notcold: 0, hot: 0 };
  const largest = { cold: 0n, notcold: 0n, hot: 0n };
  const sizes = contexts.fields.TotalSize;
  for (let site = 0; site < records.allocSiteContext.length; site++) {
    const context = records.allocSiteContext[site];
    if (seen[contexts.stack[context]]) continue;
    seen[contexts.stack[context]] = 1;
    const verdict = judge(context);
    const bytes = sizes?.[context] ?? 0n;
    count[verdict]++;
    if (bytes > largest[verdict]) largest[verdict] = bytes;
  }
  return {
    contexts: count.cold + count.notcold + count.hot,
    coldContexts: count.cold,
    hotContexts: count.hot,
    maxColdBytes: largest.cold,
    maxWarmBytes: largest.notcold,
    maxHotBytes: largest.hot,
  };
}
