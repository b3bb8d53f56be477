import { compareU64 } from "@profkit/primitives";
import type { FunctionRecord, ValueSite } from "../function-table.js";
import { ProfileMerger } from "../merge/merger.js";
import type { InstrProfile } from "../profile.js";
import { type CompareOptions, comparableRecords, sumOf } from "./comparable.js";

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

type Totals = Record<OverlapMeasure, bigint>;
type Shares = Record<OverlapMeasure, number>;

const SITE_KINDS = ["callSites", "memorySizeSites", "vtableSites"] as const;
const MEASURES = ["counters", ...SITE_KINDS] as const;

/** Measures how alike two profiles are, as `llvm-profdata overlap` does. Scaling either one changes no share. */
export function overlapProfiles(base: InstrProfile, test: InstrProfile, options: OverlapOptions = {}): ProfileOverlap {
  const [baseRecords, testRecords] = [base, test].map((profile) => [...comparableRecords(merged(profile), options)]);
  const [baseTotals, testTotals] = [totalsOf(baseRecords), totalsOf(testRecords)];
  const byName = groupByName(baseRecords);
  const shared = eachMeasure(() => 0);
  const mismatched: FunctionRecord[] = [];
  const testOnly: FunctionRecord[] = [];
  const functions: FunctionOverlap[] = [];

  for (const record of testRecords) {
    const namesakes = byName.get(record.nameHash);
    if (!namesakes) testOnly.push(record);
    if (!namesakes || sumOf(record.counters) === 0n) continue;
    const partner = namesakes.find(({ hash }) => hash === record.hash);
    if (!partner || MEASURES.some((measure) => partner[measure].length !== record[measure].length)) {
      mismatched.push(record);
      continue;
    }
    const shares = sharesInCommon(partner, record, baseTotals, testTotals);
    for (const measure of MEASURES) shared[measure] += shares[measure];
    if (isListed(record, options)) functions.push(overlapOfFunction(partner, record));
  }

  const [mismatchedTotals, testOnlyTotals] = [totalsOf(mismatched), totalsOf(testOnly)];
  return {
    matchedFunctions: testRecords.length - mismatched.length - testOnly.length,
    mismatchedFunctions: mismatched.length,
    testOnlyFunctions: testOnly.length,
    ...eachMeasure((measure) => ({
      overlap: shared[measure],
      mismatched: shareOf(mismatchedTotals[measure], testTotals[measure]),
      testOnly: shareOf(testOnlyTotals[measure], testTotals[measure]),
      baseTotal: baseTotals[measure],
      testTotal: testTotals[measure],
    })),
    functions,
  };
}

// A raw file repeats a function that the executable and a shared library both have.
function merged(profile: InstrProfile): InstrProfile {
  const { length, nameHashes } = profile.functions.layout;
  if (new Set(nameHashes).size === length) return profile;
  const merger = new ProfileMerger();
  merger.add(profile);
  return merger.finish();
}

function groupByName(records: readonly FunctionRecord[]): Map<bigint, FunctionRecord[]> {
  const groups = new Map<bigint, FunctionRecord[]>();
  for (const record of records) {
    const group = groups.get(record.nameHash);
    if (group) group.push(record);
    else groups.set(record.nameHash, [record]);
  }
  return groups;
}

function eachMeasure<T>(make: (measure: OverlapMeasure) => T): Record<OverlapMeasure, T> {
  return {
    counters: make("counters"),
    callSites: make("callSites"),
    memorySizeSites: make("memorySizeSites"),
    vtableSites: make("vtableSites"),
  };
}

function totalsOf(records: readonly FunctionRecord[]): Totals {
  const totals = eachMeasure(() => 0n);
  for (const record of records) {
    totals.counters += sumOf(record.counters);
    for (const kind of SITE_KINDS) {
      for (const site of record[kind]) for (const { count } of site) totals[kind] += count;
    }
  }
  return totals;
}

function isListed({ name, counters }: FunctionRecord, { nameFilter, valueCutoff }: OverlapOptions): boolean {
  if (nameFilter && name.includes(nameFilter)) return true;
  return valueCutoff !== undefined && counters.some((count) => count >= valueCutoff);
}

function overlapOfFunction(base: FunctionRecord, test: FunctionRecord): FunctionOverlap {
  const [baseTotals, testTotals] = [totalsOf([base]), totalsOf([test])];
  const shares = sharesInCommon(base, test, baseTotals, testTotals);
  return {
    name: test.name,
    hash: test.hash,
    counterCount: test.counters.length,
    ...eachMeasure((measure) => ({
      overlap: shares[measure],
      baseTotal: baseTotals[measure],
      testTotal: testTotals[measure],
    })),
  };
}

function sharesInCommon(base: FunctionRecord, test: FunctionRecord, baseTotals: Totals, testTotals: Totals): Shares {
  return eachMeasure((measure) => {
    let sum = 0;
    const add = (baseCount: bigint, testCount: bigint): void => {
      sum += Math.min(shareOf(baseCount, baseTotals[measure]), shareOf(testCount, testTotals[measure]));
    };
    for (let i = 0; i < base[measure].length; i++) {
      if (measure === "counters") add(base.counters[i], test.counters[i]);
      else pairValues(base[measure][i], test[measure][i], add);
    }
    return sum;
  });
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

function shareOf(count: bigint, total: bigint): number {
  return count === 0n ? 0 : Number(count) / Number(total);
}
