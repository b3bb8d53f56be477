import { changeOf, type ProfileChange, type ProfileDiff, shareAtStake } from "@profkit/llvm-support";
import { decodeName, FormatError, halvesOf } from "@profkit/primitives";
import { profileKindOf } from "../flags.js";
import type { FunctionTable } from "../function-table.js";
import { nameAt, packedNamesOf, withColumns } from "../layout.js";
import type { InstrProfile } from "../profile.js";
import { COLUMN } from "../table-columns.js";
import { withKernel } from "../table-kernel.js";
import { approximate, type CompareOptions, pairTables, sumOfRow, type TablePair } from "./comparable.js";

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
  checkKinds(older, newer);
  const pair = pairTables(withComparableHashes(older), withComparableHashes(newer), options);
  const { tables, names } = pair;
  const [before, after] = [sideOf(tables[0], names.first, names.count), sideOf(tables[1], names.second, names.count)];
  const totals = { oldTotal: before.total, newTotal: after.total };
  const changes: ProfileChange<string>[] = [];
  const changedNames = new Uint32Array(names.count);
  for (let name = 0; name < names.count; name++) {
    const change = changeOf(
      "",
      countOf(before, name),
      countOf(after, name),
      hashesDiffer(pair, before, after, name),
      totals,
    );
    if (!change) continue;
    const { table, firstRows } = before.firstRows[name] > 0 ? before : after;
    changedNames[changes.length] = name;
    changes.push(Object.assign(change, { subject: decodeName(nameAt(table.layout, firstRows[name] - 1)) }));
  }
  return {
    ...totals,
    similarity: similarityOf(pair, before.total, after.total),
    changes: ranked(changes, changedNames, before, after),
    unchanged: names.count - changes.length,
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

/** The most share at stake first, and then by name. */
function ranked<Change extends ProfileChange<string>>(
  changes: Change[],
  names: Uint32Array,
  ...sides: Side[]
): Change[] {
  // The bits of a double that is not negative rise as it does.
  const stakes = new Float64Array(changes.length);
  const spans = new Uint32Array(2 * changes.length);
  const [older, newer] = sides.map(({ table }) => packedNamesOf(table.layout));
  let hasNewNames = false;
  changes.forEach((change, index) => {
    const isNew = sides[0].firstRows[names[index]] === 0;
    const row = sides[isNew ? 1 : 0].firstRows[names[index]] - 1;
    stakes[index] = shareAtStake(change);
    spans[2 * index] = isNew ? older.bytes.length + newer.spans[2 * row] : older.spans[2 * row];
    spans[2 * index + 1] = (isNew ? newer : older).spans[2 * row + 1];
    hasNewNames ||= isNew;
  });
  return withKernel((kernel, arena) => {
    const table = kernel.exports.newTable(arena);
    const nameBytes = kernel.column(table, COLUMN.nameBytes);
    kernel.exports.resizeVector(nameBytes, 0, older.bytes.length + newer.bytes.length);
    kernel.fill(nameBytes, older.bytes);
    if (hasNewNames) kernel.append(nameBytes, newer.bytes);
    kernel.fill(kernel.column(table, COLUMN.nameSpans), spans);
    kernel.fill(kernel.column(table, COLUMN.hashes), stakes);
    const order = kernel.view(Uint32Array, kernel.exports.rankedRows(arena, table));
    return changes.map((_, rank) => changes[order[rank]]);
  });
}
