import { compareU64 } from "@profkit/primitives";
import type { HeapFrame } from "./contexts.js";
import { callKeyOf, followMovedLines } from "./moved-lines.js";
import type { AllocationSite } from "./sites.js";

/** One allocation site in two profiles. A new site has no `older`, and one that vanished no `newer`. */
export interface SitePair {
  readonly older?: AllocationSite;
  readonly newer?: AllocationSite;
  /** The newer total less the older. */
  readonly bytesGrowth: bigint;
  readonly allocationsGrowth: bigint;
}

/** Options of {@link pairSites}. */
export interface SitePairingOptions {
  /**
   * What stays the same when a function's symbol changes, such as its name without parameters. It pairs a function that
   * is gone with a new one, if that is not ambiguous.
   */
  looseName?(frame: HeapFrame): string | undefined;
}

/**
 * Pairs the sites of two profiles, which may be of two builds whose lines have moved. Group both in one way. Every
 * site is in exactly one pair, so the growths add up to that of the totals. What grew most in bytes comes first.
 */
export function pairSites(
  older: readonly AllocationSite[],
  newer: readonly AllocationSite[],
  { looseName }: SitePairingOptions = {},
): SitePair[] {
  const [before, after] = [older, newer].map((sites) => sites.flatMap(({ contexts }) => contexts));
  const moves = followMovedLines(before, after, looseName);
  const newKey = keysWith(callKeyOf);
  const movedKey = keysWith((frame) => moves.get(callKeyOf(frame)) ?? "gone");
  const byKey = new Map(
    newer.flatMap((site) => instancesOf(site).map((instance) => [newKey(instance), site] as const)),
  );
  const unpaired = new Set(newer);
  // Where two lines have become one, the larger keeps its history.
  const pairs = older.toSorted(largestFirst).map((site) => {
    const candidates = instancesOf(site).map((instance) => byKey.get(movedKey(instance)));
    const match = candidates.find((candidate) => candidate && unpaired.has(candidate));
    if (match) unpaired.delete(match);
    return pairOf(site, match);
  });
  for (const site of unpaired) pairs.push(pairOf(undefined, site));
  return pairs.sort(
    (a, b) => compareU64(b.bytesGrowth, a.bytesGrowth) || compareU64(b.allocationsGrowth, a.allocationsGrowth),
  );
}

function instancesOf(site: AllocationSite): readonly AllocationSite[] {
  return site.instances ?? [site];
}

function largestFirst(a: AllocationSite, b: AllocationSite): number {
  return compareU64(b.totals.bytes, a.totals.bytes);
}

function keysWith(keyOf: (frame: HeapFrame) => string): (site: AllocationSite) => string {
  const known = new Map<HeapFrame, string>();
  function cached(frame: HeapFrame): string {
    if (!known.has(frame)) known.set(frame, keyOf(frame));
    return known.get(frame) as string;
  }
  return ({ frames }) => frames.map(cached).join(";");
}

function pairOf(older: AllocationSite | undefined, newer: AllocationSite | undefined): SitePair {
  const growth = (total: "bytes" | "allocations"): bigint =>
    (newer?.totals[total] ?? 0n) - (older?.totals[total] ?? 0n);
  return { older, newer, bytesGrowth: growth("bytes"), allocationsGrowth: growth("allocations") };
}
