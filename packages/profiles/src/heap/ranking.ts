import {
  type AllocationContext,
  type AllocationSite,
  groupByLine,
  groupBySite,
  type HeapFrame,
  type HeapTotals,
} from "@profkit/memprof-format";
import { compareU64 } from "@profkit/primitives";
import { frameName, framePlace } from "./frame-text.js";

/** What sites can be ranked by. */
export const MEASURES = {
  bytes: { total: "bytes", title: "Bytes" },
  count: { total: "allocations", title: "Count" },
  churn: { total: "shortLivedAllocations", title: "Short-lived" },
  cold: { total: "coldBytes", title: "Cold" },
  untouched: { total: "untouchedBytes", title: "Untouched" },
} as const satisfies Record<string, { total: keyof HeapTotals; title: string }>;

/** What allocation sites are ranked by, and how they are grouped. */
export interface RankingOptions {
  readonly by: keyof typeof MEASURES;
  readonly group: "line" | "call" | "context";
  readonly skip?: RegExp;
  readonly keepStd?: boolean;
}

// Mangled names in `std` and `__gnu_cxx`, and lambdas inside those.
const STANDARD_LIBRARY = /^_ZZ?(N[rVK]*[RO]?)?(S[tabsiod]|9__gnu_cxx)/;
const SYSTEM_LIBRARY = /^($|ld-|lib(c|stdc\+\+|c\+\+|c\+\+abi)\.so)/;

/** The figure that a site is ranked by. */
export function measureOf(totals: HeapTotals, by: RankingOptions["by"]): bigint {
  return totals[MEASURES[by].total] ?? 0n;
}

/** The sites that have any of the measure, the most first. */
export function rankSites(contexts: readonly AllocationContext[], options: RankingOptions): AllocationSite[] {
  const { by } = options;
  return groupSites(contexts, options)
    .filter(({ totals }) => measureOf(totals, by) > 0n)
    .sort(
      (a, b) =>
        compareU64(measureOf(b.totals, by), measureOf(a.totals, by)) ||
        compareU64(b.totals.bytes, a.totals.bytes) ||
        (a.key < b.key ? -1 : 1),
    );
}

/** With `byFile` false, a line's instances stay apart, as they must in a profile that has no files. */
export function groupSites(
  contexts: readonly AllocationContext[],
  options: Omit<RankingOptions, "by">,
  byFile = true,
): AllocationSite[] {
  const skip = skipTest(options);
  return options.group === "line" && byFile
    ? groupByLine(contexts, { skip })
    : groupBySite(contexts, { by: options.group, skip });
}

/** Whether a frame is passed over, so that its caller is charged. */
export function skipTest({ skip, keepStd, group }: Omit<RankingOptions, "by">): (frame: HeapFrame) => boolean {
  const answers = new Map<HeapFrame, boolean>();
  const skipsStd = group === "line" && !keepStd;
  return (frame: HeapFrame): boolean => {
    let answer = answers.get(frame);
    if (answer === undefined) {
      answer = skipsStd && (STANDARD_LIBRARY.test(frame.name ?? "") || isOpaque(frame));
      if (skip) answer ||= skip.test(frameName(frame)) || skip.test(framePlace(frame));
      answers.set(frame, answer);
    }
    return answer;
  };
}

// An offset in a library, or the inside of the C library, says less than the line that called it, where there is one.
function isOpaque({ library, libraryOffset }: HeapFrame): boolean {
  return libraryOffset !== undefined || (library !== undefined && SYSTEM_LIBRARY.test(library));
}
