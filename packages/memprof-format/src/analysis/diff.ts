import { diffTallies, type ProfileDiff, Tally } from "@profkit/llvm-support";
import type { HeapProfile } from "../model/heap-profile.js";
import { listContexts } from "./contexts.js";
import { type AllocationSite, groupBySite, type SiteOptions } from "./sites.js";

/** Options of {@link diffHeapProfiles}. */
export interface HeapDiffOptions extends SiteOptions {
  /** What is compared: bytes, the default, or the number of allocations. */
  readonly measure?: "bytes" | "count";
}

/** The sites whose share differs, for two profiles of one build. `pairSites` gives their growth, across builds too. */
export function diffHeapProfiles(
  older: HeapProfile,
  newer: HeapProfile,
  options: HeapDiffOptions = {},
): ProfileDiff<AllocationSite> {
  return diffTallies(tallyOf(older, options), tallyOf(newer, options));
}

function tallyOf(profile: HeapProfile, options: HeapDiffOptions): Tally<AllocationSite> {
  const tally = new Tally<AllocationSite>();
  for (const site of groupBySite(listContexts(profile), options)) {
    tally.add(site.key, site, 0n, [[0, options.measure === "count" ? site.totals.allocations : site.totals.bytes]]);
  }
  return tally;
}
