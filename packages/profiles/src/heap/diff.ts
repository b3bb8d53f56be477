import { diffTallies, Tally } from "@profkit/llvm-support";
import {
  type AllocationContext,
  type AllocationSite,
  type ContextOptions,
  type HeapProfile,
  listContexts,
  pairSites,
  type SitePair,
  sumTotals,
} from "@profkit/memprof-format";
import type { Diagnostic } from "@profkit/primitives";
import { type Comparison, type HeapGrowth, withNames } from "../job/comparison.js";
import type { LabelledInput, OnDiagnostic } from "../job/job.js";
import { formatBytes } from "../text/figures.js";
import { frameName, looseName, sitePlace } from "./frame-text.js";
import type { HeapReadOptions } from "./heap-binaries.js";
import { HeapReader } from "./heap-reader.js";
import { type LoadedHeap, loadWith } from "./load.js";
import { groupSites, MEASURES, type RankingOptions } from "./ranking.js";

/** The options of `diff` for heap profiles. Sites are grouped by line unless `group` says otherwise. */
export interface HeapDiffOptions extends HeapReadOptions, ContextOptions, Partial<Omit<RankingOptions, "by">> {
  /** What to compare. Defaults to `bytes`. */
  readonly by?: "bytes" | "count";
}

const UNNAMED: Diagnostic = {
  code: "unnamed-functions",
  level: "note",
  message: "some functions show as hashes",
  remedy: "The profiled binaries give names, files and lines.",
  remedyCode: "names-from-binary",
};

export function diffHeaps(older: LabelledInput, newer: LabelledInput, options: HeapDiffOptions): Comparison {
  const { by = "bytes" } = options;
  const reader = new HeapReader({ ...options, everyByte: options.everyByte ?? true });
  const [before, after] = [older, newer].map((input) => loadWith(reader, input));
  if (!newer.heap) for (const finding of reader.findings(after.profile)) options.onDiagnostic?.(finding);
  if ([before, after].some(({ profile }) => profile.frames.source.includes(undefined))) options.onDiagnostic?.(UNNAMED);
  const growth = heapGrowth(before, after, options);
  const [oldTally, newTally] = (["older", "newer"] as const).map((side) => {
    const tally = new Tally<SitePair>();
    for (const [row, pair] of growth.sites.entries()) {
      const total = pair[side]?.totals[MEASURES[by].total];
      if (total !== undefined) tally.add(`${row}`.padStart(10), pair, 0n, [[0, total]]);
    }
    return tally;
  });
  const shares = withNames(diffTallies(oldTally, newTally), (pair) => {
    const site = (pair.newer ?? pair.older) as AllocationSite;
    const demangled = site.frames.map(frameName).join(" < ") || "(no frames)";
    return { name: (site.instances?.[0] ?? site).key, demangled, place: sitePlace(site) };
  });
  return { kind: "heap", unit: by === "count" ? "allocations" : "bytes", ...shares, growth };
}

/** How each allocation site grew between two profiles, which may be of two builds. */
export function heapGrowth(older: LoadedHeap, newer: LoadedHeap, options: HeapDiffOptions = {}): HeapGrowth {
  const { group = "line", skip, onDiagnostic } = options;
  const [before, after] = [older, newer].map(({ profile, hasEveryByte }) => {
    const contexts = listContexts(profile, options);
    return hasEveryByte && older.hasEveryByte !== newer.hasEveryByte ? asMerged(contexts, onDiagnostic) : contexts;
  });
  // Frames are skipped by name, so one that only the other profile names would stay and match nothing there.
  const keepStd = options.keepStd || namesMore(older.profile, newer.profile) || namesMore(newer.profile, older.profile);
  const isPlaced = [older, newer].map(({ profile }) => profile.frames.source.some((source) => source?.file));
  const [oldSites, newSites] = [before, after].map((contexts) =>
    groupSites(contexts, { group, skip, keepStd }, isPlaced[0] === isPlaced[1]),
  );
  return { older: sumTotals(before), newer: sumTotals(after), sites: pairSites(oldSites, newSites, { looseName }) };
}

/** Leaves out what a merged file lacks, so that it is not taken for growth. */
function asMerged(contexts: readonly AllocationContext[], onDiagnostic: OnDiagnostic | undefined): AllocationContext[] {
  const kept = contexts
    .map((context) => ({ ...context, frames: context.frames.filter(({ library }) => library === undefined) }))
    .filter(({ frames }) => frames.length > 0);
  const lost = sumTotals(contexts).bytes - sumTotals(kept).bytes;
  if (lost > 0n) {
    const message = `${formatBytes(lost)} of the raw profile are not compared, as a merged one holds only code with debug info`;
    onDiagnostic?.({ code: "lost-bytes", level: "note", message, remedy: "Compare two raw profiles for every byte." });
  }
  return kept;
}

/** Whether a profile names a function that the other has only as a hash. */
function namesMore({ frames }: HeapProfile, { frames: others }: HeapProfile): boolean {
  const hashes = new Set(others.guid.filter((_, row) => others.source[row] === undefined));
  return frames.guid.some((guid, row) => frames.source[row] !== undefined && hashes.has(guid));
}
