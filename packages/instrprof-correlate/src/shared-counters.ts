import type { CorrelatedFunction } from "@profkit/instrprof-format";

/** Each object that defines an inline function describes it, and the linker points them all at one set of counters. */
export function withoutSharedCounters<T extends CorrelatedFunction>(descriptions: readonly T[]): T[] {
  const seen = new Set<number>();
  return descriptions.filter(({ counterOffset }) => !seen.has(counterOffset) && seen.add(counterOffset));
}
