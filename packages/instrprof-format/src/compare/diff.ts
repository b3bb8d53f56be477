import { changeOf, type ProfileChange, type ProfileDiff, shareAtStake } from "@profkit/llvm-support";
import { decodeName, FormatError, halvesOf } from "@profkit/primitives";
import { profileKindOf } from "../flags.js";
import type { FunctionTable } from "../function-table.js";
import { nameAt, withColumns } from "../layout.js";
import type { InstrProfile } from "../profile.js";
import { approximate, type CompareOptions, pairTables, sumOfRow, type TablePair } from "./comparable.js";
import { CountSum } from "./count-sum.js";
import { ranked } from "./ranking.js";

/** The changes that have one status. */
export interface ChangeGroup<Subject> {
  readonly status: ProfileChange<Subject>["status"];
  readonly count: number;
  /** Summed over the group. */
  readonly oldShare: number;
  readonly newShare: number;
  /** Its first changes, in the order of all. */
  first(count: number): ProfileChange<Subject>[];
}

/** A diff that makes no object for a change until it is asked for. */
export interface GroupedDiff<Subject> extends Omit<ProfileDiff<Subject>, "changes"> {
  /** One for each status that occurs. */
  readonly groups: readonly ChangeGroup<Subject>[];
  allChanges(): ProfileChange<Subject>[];
}

/** One profile's records, by name. */
interface Side {
  readonly table: FunctionTable;
  /** A name's first row plus 1, or 0; and likewise each row's next. */
  readonly firstRows: Uint32Array;
  readonly nextRows: Uint32Array;
  readonly total: bigint;
  /** Each name's count, as the nearest double. */
  readonly counts: Float64Array;
}

type Status = ProfileChange<unknown>["status"];

/** The names that have one status. */
interface Members {
  readonly status: Status;
  readonly names: Uint32Array;
  count: number;
  oldShare: number;
  newShare: number;
}

/** Shares that differ by more than this part of them do so whatever was rounded. */
const CLEAR_DIFFERENCE = 1e-6;

// Clang 22 cuts front-end hashes to 60 bits, which is no change of the function.
const FRONT_END_HIGH_BITS = 0x0fff_ffff;

/** The functions that differ, by name. A function's count is the sum of its counters. Unlike kinds are refused. */
export function diffProfiles(
  older: InstrProfile,
  newer: InstrProfile,
  options: CompareOptions = {},
): ProfileDiff<string> {
  const { oldTotal, newTotal, similarity, unchanged, allChanges } = diffInGroups(older, newer, options);
  return { oldTotal, newTotal, similarity, changes: allChanges(), unchanged };
}

/** {@link diffProfiles} for those who list only the top of a large diff. */
export function diffInGroups(
  older: InstrProfile,
  newer: InstrProfile,
  options: CompareOptions = {},
): GroupedDiff<string> {
  checkKinds(older, newer);
  const pair = pairTables(withComparableHashes(older), withComparableHashes(newer), options);
  const { tables, names } = pair;
  const nameCount = names.leads.length;
  const [before, after] = [sideOf(tables[0], names.first, nameCount), sideOf(tables[1], names.second, nameCount)];
  const totals = { oldTotal: before.total, newTotal: after.total };
  const changeAt = (name: number, subject: string): ProfileChange<string> | undefined =>
    changeOf(subject, countOf(before, name), countOf(after, name), hashesDiffer(pair, before, after, name), totals);
  const nameOf = (name: number): Uint8Array => {
    const { table, firstRows } = before.firstRows[name] > 0 ? before : after;
    return nameAt(table.layout, firstRows[name] - 1);
  };
  const { groups, stakes } = groupNames(pair, before, after, (name) => changeAt(name, "")?.status);
  const first = (members: Uint32Array, count: number): ProfileChange<string>[] =>
    ranked(members, count, stakes, nameOf).map(
      (name) => changeAt(name, decodeName(nameOf(name))) as ProfileChange<string>,
    );
  const memberLists = groups.map((group) => group.names.subarray(0, group.count));
  return {
    ...totals,
    similarity: similarityOf(pair, before.total, after.total),
    unchanged: groups.reduce((left, { count }) => left - count, nameCount),
    groups: groups.map(({ status, count, oldShare, newShare }, index) => ({
      status,
      count,
      oldShare,
      newShare,
      first: (count: number) => first(memberLists[index], count),
    })),
    allChanges: () => first(Uint32Array.from(memberLists.flatMap((members) => [...members])), nameCount),
  };
}

/** Doubles settle which way most names moved, and `exactStatusOf` is asked of the rest. */
function groupNames(
  pair: TablePair,
  before: Side,
  after: Side,
  exactStatusOf: (name: number) => Status | undefined,
): { groups: Members[]; stakes: Float64Array } {
  const [oldTotal, newTotal] = [Number(before.total) || 1, Number(after.total) || 1];
  const stakes = new Float64Array(before.counts.length);
  const groups: Members[] = [];
  for (let name = 0; name < stakes.length; name++) {
    const [oldShare, newShare] = [before.counts[name] / oldTotal, after.counts[name] / newTotal];
    const isSameCode = !hashesDiffer(pair, before, after, name);
    if (isSameCode && oldShare + newShare === 0) continue;
    const hasMoved = isSameCode && Math.abs(newShare - oldShare) > CLEAR_DIFFERENCE * oldShare;
    const status = hasMoved ? (newShare > oldShare ? "hotter" : "colder") : exactStatusOf(name);
    if (!status) continue;
    const group = groupOf(groups, status, stakes.length);
    group.names[group.count++] = name;
    group.oldShare += oldShare;
    group.newShare += newShare;
    stakes[name] = shareAtStake({ status, oldShare, newShare });
  }
  return { groups, stakes };
}

function groupOf(groups: Members[], status: Status, nameCount: number): Members {
  for (let i = 0; i < groups.length; i++) if (groups[i].status === status) return groups[i];
  groups.push({ status, names: new Uint32Array(nameCount), count: 0, oldShare: 0, newShare: 0 });
  return groups[groups.length - 1];
}

function checkKinds(older: InstrProfile, newer: InstrProfile): void {
  const [oldKind, newKind] = [profileKindOf(older.flags), profileKindOf(newer.flags)];
  // A profile with no functions has no kind.
  if (oldKind === newKind || older.functions.layout.length === 0 || newer.functions.layout.length === 0) return;
  throw new FormatError({
    code: "mismatch",
    message: `unlike kinds: the old profile is ${oldKind}, but the new one is ${newKind}`,
    remedy: "Their counters mean different things. Compare builds with the same instrumentation flags.",
  });
}

function withComparableHashes(profile: InstrProfile): InstrProfile {
  if (profile.flags.ir) return profile;
  const { functions } = profile;
  const hashes = functions.layout.hashes.slice();
  const halves = halvesOf(hashes);
  for (let high = 1; high < halves.length; high += 2) halves[high] &= FRONT_END_HIGH_BITS;
  return { ...profile, functions: { ...functions, layout: withColumns(functions.layout, { hashes }) } };
}

function sideOf(table: FunctionTable, nameOfRow: Uint32Array, nameCount: number): Side {
  const firstRows = new Uint32Array(nameCount);
  const nextRows = new Uint32Array(nameOfRow.length);
  const counts = new Float64Array(nameCount);
  const { counterStarts, counterCounts } = table.layout;
  const halves = halvesOf(table.counters);
  const sum = new CountSum();
  for (let row = 0; row < nameOfRow.length; row++) {
    const name = nameOfRow[row];
    nextRows[row] = firstRows[name];
    firstRows[name] = row + 1;
    for (let i = counterStarts[row], end = i + counterCounts[row]; i < end; i++) {
      sum.add(halves, i);
      counts[name] += approximate(halves, i);
    }
  }
  const side = { table, firstRows, nextRows, total: sum.total(), counts };
  if (side.total > Number.MAX_SAFE_INTEGER) roundOnce(side);
  return side;
}

/** Doubles that are added past 2^53 round at each step, so that equal sums could differ. */
function roundOnce(side: Side): void {
  const { counts } = side;
  for (let name = 0; name < counts.length; name++) {
    if (counts[name] > Number.MAX_SAFE_INTEGER) counts[name] = Number(countOf(side, name));
  }
}

function countOf({ table, firstRows, nextRows }: Side, name: number): bigint | undefined {
  let count: bigint | undefined;
  for (let link = firstRows[name]; link > 0; link = nextRows[link - 1])
    count = sumOfRow(table, link - 1) + (count ?? 0n);
  return count;
}

function hashesDiffer({ partners }: TablePair, before: Side, after: Side, name: number): boolean {
  let unmatched = 0;
  for (let link = before.firstRows[name]; link > 0; link = before.nextRows[link - 1]) unmatched++;
  for (let link = after.firstRows[name]; link > 0; link = after.nextRows[link - 1], unmatched--) {
    if (partners[link - 1] >= before.nextRows.length) return true;
  }
  return unmatched > 0;
}

// Doubles only choose the smaller share of each pair. The sums are exact, so that equal profiles give exactly 1.
function similarityOf({ tables: [older, newer], partners }: TablePair, oldTotal: bigint, newTotal: bigint): number {
  if (oldTotal === 0n || newTotal === 0n) return 0;
  const [oldHalves, newHalves] = [halvesOf(older.counters), halvesOf(newer.counters)];
  const ratio = Number(newTotal) / Number(oldTotal);
  const [oldPart, newPart] = [new CountSum(), new CountSum()];
  for (let newRow = 0; newRow < partners.length; newRow++) {
    const oldRow = partners[newRow];
    if (oldRow >= older.layout.length) continue;
    const oldStart = older.layout.counterStarts[oldRow];
    const newStart = newer.layout.counterStarts[newRow];
    for (let i = Math.min(older.layout.counterCounts[oldRow], newer.layout.counterCounts[newRow]) - 1; i >= 0; i--) {
      if (ratio * approximate(oldHalves, oldStart + i) < approximate(newHalves, newStart + i)) {
        oldPart.add(oldHalves, oldStart + i);
      } else {
        newPart.add(newHalves, newStart + i);
      }
    }
  }
  return Number(oldPart.total() * newTotal + newPart.total() * oldTotal) / Number(oldTotal * newTotal);
}
