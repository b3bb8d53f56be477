import { changeOf, type ProfileChange, type ProfileDiff, shareAtStake } from "@profkit/llvm-support";
import { decodeName, FormatError, halvesOf } from "@profkit/primitives";
import { profileKindOf } from "../flags.js";
import type { FunctionTable } from "../function-table.js";
import { nameAt, packNames, withColumns } from "../layout.js";
import type { InstrProfile } from "../profile.js";
import { COLUMN } from "../table-columns.js";
import { withKernel } from "../table-kernel.js";
import { approximate, type CompareOptions, pairTables, sumOfRow, type TablePair } from "./comparable.js";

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
}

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
  const [before, after] = [sideOf(tables[0], names.first, names.count), sideOf(tables[1], names.second, names.count)];
  const totals = { oldTotal: before.total, newTotal: after.total };
  const changeAt = (name: number, subject: string): ProfileChange<string> | undefined =>
    changeOf(subject, countOf(before, name), countOf(after, name), hashesDiffer(pair, before, after, name), totals);
  const nameOf = (name: number): Uint8Array => {
    const { table, firstRows } = before.firstRows[name] > 0 ? before : after;
    return nameAt(table.layout, firstRows[name] - 1);
  };
  const stakes = new Float64Array(names.count);
  const groups = new Map<ChangeGroup<string>["status"], { members: number[]; oldShare: number; newShare: number }>();
  for (let name = 0; name < names.count; name++) {
    const change = changeAt(name, "");
    if (!change) continue;
    const group = groups.get(change.status) ?? { members: [], oldShare: 0, newShare: 0 };
    if (group.members.push(name) === 1) groups.set(change.status, group);
    group.oldShare += change.oldShare;
    group.newShare += change.newShare;
    stakes[name] = shareAtStake(change);
  }
  const first = (members: readonly number[], count: number): ProfileChange<string>[] =>
    ranked(members, count, stakes, nameOf).map(
      (name) => changeAt(name, decodeName(nameOf(name))) as ProfileChange<string>,
    );
  const memberLists = [...groups.values()].map(({ members }) => members);
  return {
    ...totals,
    similarity: similarityOf(pair, before.total, after.total),
    unchanged: memberLists.reduce((left, members) => left - members.length, names.count),
    groups: [...groups].map(([status, { members, ...shares }]) => ({
      status,
      count: members.length,
      ...shares,
      first: (count: number) => first(members, count),
    })),
    allChanges: () => first(memberLists.flat(), names.count),
  };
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
  let total = 0n;
  for (let row = 0; row < nameOfRow.length; row++) {
    nextRows[row] = firstRows[nameOfRow[row]];
    firstRows[nameOfRow[row]] = row + 1;
    total += sumOfRow(table, row);
  }
  return { table, firstRows, nextRows, total };
}

function countOf({ table, firstRows, nextRows }: Side, name: number): bigint | undefined {
  let count: bigint | undefined;
  for (let link = firstRows[name]; link > 0; link = nextRows[link - 1])
    count = sumOfRow(table, link - 1) + (count ?? 0n);
  return count;
}

function hashesDiffer({ functions }: TablePair, before: Side, after: Side, name: number): boolean {
  let unmatched = 0;
  for (let link = before.firstRows[name]; link > 0; link = before.nextRows[link - 1]) unmatched++;
  for (let link = after.firstRows[name]; link > 0; link = after.nextRows[link - 1], unmatched--) {
    if (functions.second[link - 1] >= functions.first.length) return true;
  }
  return unmatched > 0;
}

// Doubles only choose the smaller share of each pair. The sums are exact, so that equal profiles give exactly 1.
function similarityOf({ tables: [older, newer], functions }: TablePair, oldTotal: bigint, newTotal: bigint): number {
  if (oldTotal === 0n || newTotal === 0n) return 0;
  const [oldHalves, newHalves] = [halvesOf(older.counters), halvesOf(newer.counters)];
  const ratio = Number(newTotal) / Number(oldTotal);
  let oldPart = 0n;
  let newPart = 0n;
  functions.second.forEach((oldRow, newRow) => {
    if (oldRow >= older.layout.length) return;
    const oldStart = older.layout.counterStarts[oldRow];
    const newStart = newer.layout.counterStarts[newRow];
    for (let i = Math.min(older.layout.counterCounts[oldRow], newer.layout.counterCounts[newRow]) - 1; i >= 0; i--) {
      if (ratio * approximate(oldHalves, oldStart + i) < approximate(newHalves, newStart + i)) {
        oldPart += older.counters[oldStart + i];
      } else {
        newPart += newer.counters[newStart + i];
      }
    }
  });
  return Number(oldPart * newTotal + newPart * oldTotal) / Number(oldTotal * newTotal);
}

/** The first `count` of some names: the most share at stake first, and then by their bytes. */
function ranked(
  names: readonly number[],
  count: number,
  stakes: Float64Array,
  nameOf: (name: number) => Uint8Array,
): number[] {
  const least = count < names.length ? pickStakes(names, stakes).sort()[names.length - count] : 0;
  const candidates = names.filter((name) => stakes[name] >= least);
  const { bytes, spans } = packNames(candidates.length, (index) => nameOf(candidates[index]));
  return withKernel((kernel, arena) => {
    const table = kernel.exports.newTable(arena);
    kernel.fill(kernel.column(table, COLUMN.nameBytes), bytes);
    kernel.fill(kernel.column(table, COLUMN.nameSpans), spans);
    // The bits of a double that is not negative rise as it does.
    kernel.fill(kernel.column(table, COLUMN.hashes), pickStakes(candidates, stakes));
    const order = kernel.view(Uint32Array, kernel.exports.rankedRows(arena, table));
    return candidates.slice(0, count).map((_, rank) => candidates[order[rank]]);
  });
}

function pickStakes(names: readonly number[], stakes: Float64Array): Float64Array {
  const picked = new Float64Array(names.length);
  for (let i = 0; i < names.length; i++) picked[i] = stakes[names[i]];
  return picked;
}
