import type { ChangeGroup, GroupedDiff } from "@profkit/instrprof-format";
import type { ProfileChange, ProfileDiff } from "@profkit/llvm-support";
import type { HeapTotals, SitePair } from "@profkit/memprof-format";
import type { Pairing } from "../pairing/pair-names.js";
import type { ProfileKind } from "./job.js";
import type { NamedFunction } from "./names.js";

/** A function or an allocation site. It is named on request, since most callers list only a few. */
export type Subject = () => NamedFunction;

/** What changed between two profiles of one kind. */
export interface Comparison extends ProfileDiff<Subject> {
  readonly kind: ProfileKind;
  readonly unit: "counts" | "samples" | "bytes" | "allocations";
  /** The changes by status. For a large diff, these cost far less than `changes`, which is made on first use. */
  readonly groups: readonly ChangeGroup<Subject>[];
  /** Set if some functions have other names in the two builds. One that is paired is listed by its new name. */
  readonly renamed?: Renamed;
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

type Named = Omit<Comparison, "kind" | "unit">;

export function withNames<T>({ changes, ...totals }: ProfileDiff<T>, nameOf: (subject: T) => NamedFunction): Named {
  const groups = [...new Set(changes.map(({ status }) => status))].map((status): ChangeGroup<T> => {
    const members = changes.filter((change) => change.status === status);
    const share = (side: "oldShare" | "newShare"): number => members.reduce((sum, change) => sum + change[side], 0);
    const first = (count: number): ProfileChange<T>[] => members.slice(0, count);
    return { status, count: members.length, oldShare: share("oldShare"), newShare: share("newShare"), first };
  });
  return namedGroups({ ...totals, groups, allChanges: () => [...changes] }, nameOf);
}

export function namedGroups<T>(diff: GroupedDiff<T>, nameOf: (subject: T) => NamedFunction): Named {
  const named = (changes: readonly ProfileChange<T>[]): ProfileChange<Subject>[] =>
    changes.map(({ subject, ...change }) => ({ subject: () => nameOf(subject), ...change }));
  let changes: ProfileChange<Subject>[] | undefined;
  return {
    oldTotal: diff.oldTotal,
    newTotal: diff.newTotal,
    similarity: diff.similarity,
    get changes(): ProfileChange<Subject>[] {
      changes ??= named(diff.allChanges());
      return changes;
    },
    unchanged: diff.unchanged,
    groups: diff.groups.map((group) => ({ ...group, first: (count: number) => named(group.first(count)) })),
  };
}

/** The functions that changed their names, as with a crate's hash or the path of a static function's file. */
export interface Renamed {
  readonly paired: number;
  /** How many old functions stay unpaired because several names fit. */
  readonly ambiguous: number;
}

export function renamedOf({ pairs, ambiguous }: Pairing): Renamed | undefined {
  return pairs.length + ambiguous.length > 0 ? { paired: pairs.length, ambiguous: ambiguous.length } : undefined;
}
