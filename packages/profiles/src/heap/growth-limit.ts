import type { HeapGrowth } from "../job/comparison.js";

/** How much a heap's total may grow: by a percentage of the old total, or by an amount. */
export type GrowthLimit = { readonly percent: number } | { readonly amount: bigint };

const PERCENT_STEPS = 1_000_000;

/** Whether the total of bytes, or of allocations, grew by more than the limit. */
export function exceedsLimit(
  { older, newer }: HeapGrowth,
  limit: GrowthLimit,
  total: "bytes" | "allocations" = "bytes",
): boolean {
  const growth = newer[total] - older[total];
  if ("amount" in limit) return growth > limit.amount;
  return growth * BigInt(100 * PERCENT_STEPS) > older[total] * BigInt(Math.round(limit.percent * PERCENT_STEPS));
}
