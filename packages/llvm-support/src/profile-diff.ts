/** How one function or allocation site differs between two profiles. */
export interface ProfileChange<Subject> {
  readonly subject: Subject;
  /** `changed` is a new hash or checksum. `hotter` and `colder` go by the share of the total, not by the count. */
  readonly status: "added" | "gone" | "changed" | "hotter" | "colder";
  readonly oldCount: bigint;
  readonly newCount: bigint;
  /** Of the profile's total, from 0 to 1. */
  readonly oldShare: number;
  readonly newShare: number;
}

/** What differs between two profiles of one kind. */
export interface ProfileDiff<Subject> {
  readonly oldTotal: bigint;
  readonly newTotal: bigint;
  /**
   * From 0 to 1: the sum, over all counts, of the smaller of a count's two shares. Scaling a profile does not change
   * it. It is 0 if either profile has no counts.
   */
  readonly similarity: number;
  /** The most share at stake first: what moved for `hotter` and `colder`, and otherwise the larger share. */
  readonly changes: readonly ProfileChange<Subject>[];
  /** How many subjects kept both their hash and their share. */
  readonly unchanged: number;
}

interface Entry<Subject> {
  readonly subject: Subject;
  /** The counts of each place, for each hash that the subject has. */
  readonly byHash: Map<bigint, Map<number | string, bigint>>;
  total: bigint;
}

/** The counts of a profile of any kind, by subject, as {@link diffTallies} compares them. */
export class Tally<Subject> {
  /** @internal */
  total = 0n;
  /** @internal */
  readonly entries = new Map<string, Entry<Subject>>();

  /** Adds counts to the subject with this key. A place is comparable only under the same hash. */
  add(key: string, subject: Subject, hash: bigint, counts: Iterable<readonly [number | string, bigint]>): void {
    const entry = this.entries.get(key) ?? { subject, byHash: new Map(), total: 0n };
    const places = entry.byHash.get(hash) ?? new Map<number | string, bigint>();
    this.entries.set(key, entry);
    entry.byHash.set(hash, places);
    for (const [place, count] of counts) {
      if (count === 0n) continue;
      places.set(place, (places.get(place) ?? 0n) + count);
      entry.total += count;
      this.total += count;
    }
  }
}

/** Compares two tallies whose keys mean the same. */
export function diffTallies<Subject>(older: Tally<Subject>, newer: Tally<Subject>): ProfileDiff<Subject> {
  const totals = { oldTotal: older.total, newTotal: newer.total };
  const [oldScale, newScale] = [newer.total || 1n, older.total || 1n];
  const keys = new Set([...older.entries.keys(), ...newer.entries.keys()]);
  const changes: ProfileChange<Subject>[] = [];
  let common = 0n;
  for (const key of [...keys].sort()) {
    const [before, after] = [older.entries.get(key), newer.entries.get(key)];
    const subject = (after ?? before)?.subject as Subject;
    const change = changeOf(subject, before?.total, after?.total, hashesDiffer(before, after), totals);
    if (change) changes.push(change);
    if (before && after) common += commonPart(before, after, oldScale, newScale);
  }
  return {
    ...totals,
    similarity: Number(common) / Number(oldScale * newScale),
    changes: changes.sort((a, b) => shareAtStake(b) - shareAtStake(a)),
    unchanged: keys.size - changes.length,
  };
}

/** How one subject changed, or undefined if it did not. A count is undefined where the profile lacks the subject. */
export function changeOf<Subject>(
  subject: Subject,
  before: bigint | undefined,
  after: bigint | undefined,
  hashChanged: boolean,
  totals: Pick<ProfileDiff<unknown>, "oldTotal" | "newTotal">,
): ProfileChange<Subject> | undefined {
  const oldTotal = totals.oldTotal || 1n;
  const newTotal = totals.newTotal || 1n;
  const oldCount = before ?? 0n;
  const newCount = after ?? 0n;
  let status: ProfileChange<Subject>["status"] =
    before === undefined ? "added" : after === undefined ? "gone" : "changed";
  if (status === "changed" && !hashChanged) {
    // Shares are compared as whole numbers over the product of the totals, so that equal ones are exactly equal.
    const gain = newCount * oldTotal - oldCount * newTotal;
    if (gain === 0n) return undefined;
    status = gain > 0n ? "hotter" : "colder";
  }
  const oldShare = Number(oldCount) / Number(oldTotal);
  return { subject, status, oldCount, newCount, oldShare, newShare: Number(newCount) / Number(newTotal) };
}

function hashesDiffer(before: Entry<unknown> | undefined, after: Entry<unknown> | undefined): boolean {
  if (!before || !after) return false;
  return before.byHash.size !== after.byHash.size || [...before.byHash.keys()].some((hash) => !after.byHash.has(hash));
}

function commonPart(before: Entry<unknown>, after: Entry<unknown>, oldScale: bigint, newScale: bigint): bigint {
  let common = 0n;
  for (const [hash, places] of before.byHash) {
    const newPlaces = after.byHash.get(hash);
    for (const [place, count] of places) {
      const [oldPart, newPart] = [count * oldScale, (newPlaces?.get(place) ?? 0n) * newScale];
      common += oldPart < newPart ? oldPart : newPart;
    }
  }
  return common;
}

/** What a diff's changes are ranked by. */
export function shareAtStake({
  status,
  oldShare,
  newShare,
}: Pick<ProfileChange<unknown>, "status" | "oldShare" | "newShare">): number {
  return status === "changed" ? Math.max(oldShare, newShare) : Math.abs(newShare - oldShare);
}
