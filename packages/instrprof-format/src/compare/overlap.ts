import { compareU64, decodeName, halvesOf } from "@profkit/primitives";
import { countersAt, type FunctionTable, siteCountAt, sitesAt, type ValueSite } from "../function-table.js";
import { VALUE_KINDS } from "../kernel-constants.js";
import { nameAt } from "../layout.js";
import type { InstrProfile } from "../profile.js";
import { approximate, type CompareOptions, pairTables, sumOfRow } from "./comparable.js";

/** What is compared: the counters, and the counts of each kind of value site. */
export type OverlapMeasure = "counters" | "callSites" | "memorySizeSites" | "vtableSites";

/** How alike two profiles, or two records, are in one measure. */
export interface Overlap {
  /** From 0 to 1: over all counts, the sum of the smaller of the two shares that each has of its own total. */
  readonly overlap: number;
  readonly baseTotal: bigint;
  readonly testTotal: bigint;
}

/** The overlap of one function, with shares of that function's own totals. */
export interface FunctionOverlap extends Readonly<Record<OverlapMeasure, Overlap>> {
  readonly name: string;
  readonly hash: bigint;
  readonly counterCount: number;
}

/** The overlap of two whole profiles in one measure. */
export interface ProgramOverlap extends Overlap {
  /** The share of the test total in functions whose hash or shape differs from the base's. */
  readonly mismatched: number;
  /** The share of the test total in functions whose name the base lacks. */
  readonly testOnly: number;
}

/** The result of {@link overlapProfiles}. It counts the records of the test profile. */
export interface ProfileOverlap extends Readonly<Record<OverlapMeasure, ProgramOverlap>> {
  /** As in LLVM, a record with no counts is among these if the base has its name, whatever its hash. */
  readonly matchedFunctions: number;
  readonly mismatchedFunctions: number;
  readonly testOnlyFunctions: number;
  /** The matched functions that have counts and that the options ask for, in the test profile's order. */
  readonly functions: readonly FunctionOverlap[];
}

/** Options of {@link overlapProfiles}. */
export interface OverlapOptions extends CompareOptions {
  /** Lists the functions that have a test counter of at least this. */
  readonly valueCutoff?: bigint;
  /** Lists the functions whose name contains this. */
  readonly nameFilter?: string;
}

/** A cell for each measure: the counters, and then each kind of site. */
type Totals = bigint[];
type Shares = number[];

/** A table, with what its counts are shares of. */
interface Side {
  readonly table: FunctionTable;
  readonly halves: Uint32Array;
  readonly totals: Totals;
  readonly divisors: readonly number[];
}

/** Measures how alike two profiles are, as `llvm-profdata overlap` does. Scaling either one changes no share. */
export function overlapProfiles(base: InstrProfile, test: InstrProfile, options: OverlapOptions = {}): ProfileOverlap {
  const { tables, names, partners } = pairTables(base, test, options);
  const [baseSide, testSide] = tables.map((table) => sideOf(table, 0, table.layout.length));
  const shared = [0, 0, 0, 0];
  const [mismatched, testOnly] = [0, 0].map(() => ({ count: 0, totals: [0n, 0n, 0n, 0n] }));
  const functions: FunctionOverlap[] = [];

  partners.forEach((baseRow, row) => {
    const hasName = names.second[row] < names.countInFirst;
    if (hasName && !hasCounts(testSide, row)) return;
    if (baseRow < tables[0].layout.length && sameShape(tables[0], baseRow, tables[1], row)) {
      addSharesInCommon(shared, baseSide, baseRow, testSide, row);
      if (isListed(tables[1], row, options)) functions.push(overlapOfFunction(tables[0], baseRow, tables[1], row));
    } else {
      const left = hasName ? mismatched : testOnly;
      left.count++;
      addTotals(left.totals, tables[1], row);
    }
  });

  return {
    matchedFunctions: tables[1].layout.length - mismatched.count - testOnly.count,
    mismatchedFunctions: mismatched.count,
    testOnlyFunctions: testOnly.count,
    ...eachMeasure((measure) => ({
      overlap: shared[measure],
      mismatched: Number(mismatched.totals[measure]) / testSide.divisors[measure],
      testOnly: Number(testOnly.totals[measure]) / testSide.divisors[measure],
      baseTotal: baseSide.totals[measure],
      testTotal: testSide.totals[measure],
    })),
    functions,
  };
}

function eachMeasure<T>(make: (measure: number) => T): Record<OverlapMeasure, T> {
  return { counters: make(0), callSites: make(1), memorySizeSites: make(2), vtableSites: make(3) };
}

/** With the totals of the rows from `first` up to `end`. */
function sideOf(table: FunctionTable, first: number, end: number): Side {
  const totals = [0n, 0n, 0n, 0n];
  for (let row = first; row < end; row++) addTotals(totals, table, row);
  return { table, halves: halvesOf(table.counters), totals, divisors: totals.map((total) => Number(total) || 1) };
}

function addTotals(totals: Totals, table: FunctionTable, row: number): void {
  const { siteStarts } = table.layout;
  const { entryStarts, entries } = table.values;
  totals[0] += sumOfRow(table, row);
  for (let kind = 0, cell = VALUE_KINDS * row; kind < VALUE_KINDS; kind++, cell++) {
    const end = entryStarts[siteStarts[cell + 1]];
    for (let entry = entryStarts[siteStarts[cell]]; entry < end; entry++) totals[1 + kind] += entries[2 * entry + 1];
  }
}

function hasCounts({ table: { layout }, halves }: Side, row: number): boolean {
  for (let i = 2 * layout.counterStarts[row], end = i + 2 * layout.counterCounts[row]; i < end; i++) {
    if (halves[i] !== 0) return true;
  }
  return false;
}

function sameShape(base: FunctionTable, baseRow: number, test: FunctionTable, testRow: number): boolean {
  for (let kind = 0; kind < VALUE_KINDS; kind++) {
    if (siteCountAt(base.layout, baseRow, kind) !== siteCountAt(test.layout, testRow, kind)) return false;
  }
  return base.layout.counterCounts[baseRow] === test.layout.counterCounts[testRow];
}

function isListed(table: FunctionTable, row: number, { nameFilter, valueCutoff }: OverlapOptions): boolean {
  if (nameFilter && decodeName(nameAt(table.layout, row)).includes(nameFilter)) return true;
  return valueCutoff !== undefined && countersAt(table, row).some((count) => count >= valueCutoff);
}

function overlapOfFunction(base: FunctionTable, baseRow: number, test: FunctionTable, row: number): FunctionOverlap {
  const [baseSide, testSide] = [sideOf(base, baseRow, baseRow + 1), sideOf(test, row, row + 1)];
  const shares = [0, 0, 0, 0];
  addSharesInCommon(shares, baseSide, baseRow, testSide, row);
  return {
    name: decodeName(nameAt(test.layout, row)),
    hash: test.layout.hashes[row],
    counterCount: test.layout.counterCounts[row],
    ...eachMeasure((measure) => ({
      overlap: shares[measure],
      baseTotal: baseSide.totals[measure],
      testTotal: testSide.totals[measure],
    })),
  };
}

function addSharesInCommon(shares: Shares, base: Side, baseRow: number, test: Side, testRow: number): void {
  const baseStart = base.table.layout.counterStarts[baseRow];
  const testStart = test.table.layout.counterStarts[testRow];
  let sum = 0;
  for (let i = 0; i < test.table.layout.counterCounts[testRow]; i++) {
    const baseShare = approximate(base.halves, baseStart + i) / base.divisors[0];
    sum += Math.min(baseShare, approximate(test.halves, testStart + i) / test.divisors[0]);
  }
  shares[0] += sum;
  for (let kind = 0; kind < VALUE_KINDS; kind++) {
    if (siteCountAt(test.table.layout, testRow, kind) > 0)
      shares[1 + kind] += siteShare(base, baseRow, test, testRow, kind);
  }
}

function siteShare(base: Side, baseRow: number, test: Side, testRow: number, kind: number): number {
  const testSites = sitesAt(test.table, testRow, kind);
  let sum = 0;
  sitesAt(base.table, baseRow, kind).forEach((site, index) => {
    if (site.length === 0) return;
    pairValues(site, testSites[index], (baseCount, testCount) => {
      sum += Math.min(Number(baseCount) / base.divisors[1 + kind], Number(testCount) / test.divisors[1 + kind]);
    });
  });
  return sum;
}

// Unknown targets all have the value 0, and pair up by rank.
function pairValues(base: ValueSite, test: ValueSite, visit: (baseCount: bigint, testCount: bigint) => void): void {
  const [ours, theirs] = [base, test].map((site) =>
    site.toSorted((a, b) => compareU64(a.value, b.value) || compareU64(b.count, a.count)),
  );
  let at = 0;
  for (const { value, count } of ours) {
    while (at < theirs.length && theirs[at].value < value) at++;
    if (theirs[at]?.value === value) visit(count, theirs[at++].count);
  }
}
