import type { Cutoff } from "@profkit/llvm-support";
import { fixed } from "./figures.js";

/** llvm-profdata's detailed summary of `counterCount` counts. */
export function* cutoffLines({
  cutoffs,
  counterCount,
}: {
  cutoffs: readonly Cutoff[];
  counterCount: number;
}): Generator<string> {
  yield "Detailed summary:";
  for (const { perMillion, minCount, counts } of cutoffs) {
    const blocks = `${counts} blocks (${fixed(counterCount && (100 * counts) / counterCount, 2)}%)`;
    yield `${blocks} with count >= ${minCount} account for ${perMillion / 10_000}% of the total counts.`;
  }
}
