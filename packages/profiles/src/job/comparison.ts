import type { ProfileDiff } from "@profkit/llvm-support";
import type { HeapTotals, SitePair } from "@profkit/memprof-format";
import type { ProfileKind } from "./job.js";
import type { NamedFunction } from "./names.js";

/** A function or an allocation site. It is named on request, since most callers list only a few. */
export type Subject = () => NamedFunction;

/** What changed between two profiles of one kind. */
export interface Comparison extends ProfileDiff<Subject> {
  readonly kind: ProfileKind;
  readonly unit: "counts" | "samples" | "bytes" | "allocations";
  /** Set for heap profiles, where amounts say more than shares. */
  readonly growth?: HeapGrowth;
}

/** The totals of two heap profiles, and every site of either. The sites' growths add up to that of the totals. */
export interface HeapGrowth {
  readonly older: HeapTotals;
  readonly newer: HeapTotals;
  /** What grew most in bytes comes first. */
  readonly sites: readonly SitePair[];
}

export function withNames<T>(diff: ProfileDiff<T>, nameOf: (subject: T) => NamedFunction): ProfileDiff<Subject> {
  return { ...diff, changes: diff.changes.map((change) => ({ ...change, subject: () => nameOf(change.subject) })) };
}
