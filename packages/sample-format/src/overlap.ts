import { FormatError } from "@profkit/primitives";
import { ContextIndex } from "./context-index.js";
import { contextText, type FunctionSamples, type SampleProfile, type Samples, visitSamples } from "./model.js";
import { withHashedNames } from "./names.js";
import { type Comparison, compareCallSites, compareLocations, hottestFirst } from "./order.js";
import { countThresholds, type ThresholdOptions } from "./summary.js";

/** How many things both profiles have, and how many only one has. */
export interface SharedCounts {
  readonly shared: number;
  readonly baseOnly: number;
  readonly testOnly: number;
}

/** How far the samples of two profiles, or of one function in each, agree. */
export interface SharedSamples {
  /** From 0 to 1: how alike the shares of the samples are, whatever their totals. */
  readonly similarity: number;
  readonly baseSamples: bigint;
  readonly testSamples: bigint;
  /** The sum over all locations of the smaller count. */
  readonly sharedSamples: bigint;
  /** The same of the larger count. */
  readonly unionSamples: bigint;
  /** At locations that the other profile lacks. */
  readonly baseOnlySamples: bigint;
  readonly testOnlySamples: bigint;
}

/** One entry of the test profile, beside the base profile's. */
export interface SampleEntryOverlap extends SharedSamples {
  /** With its callers, if it has any. */
  readonly name: string;
  readonly isInBase: boolean;
  /** Its largest count in the test profile. */
  readonly maxCount: bigint;
}

/** The figures of `llvm-profdata overlap --sample`. */
export interface SampleOverlap extends SharedSamples {
  readonly functions: SharedCounts;
  readonly hotFunctions: SharedCounts;
  readonly hotBlocks: SharedCounts;
  /** Those of the test profile, by falling samples in the base profile. */
  readonly entries: readonly SampleEntryOverlap[];
}

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };
type Side = "base" | "test";

/** Of some samples and their inlinees. */
interface Figures {
  sum: bigint;
  maxCount: bigint;
  hotBlocks: number;
}

const SAMPLE_SUMS = [
  "baseSamples",
  "testSamples",
  "sharedSamples",
  "unionSamples",
  "baseOnlySamples",
  "testOnlySamples",
] as const;
// Sums of floats miss 0 and 1 by less than this.
const ROUNDING = 0.000_005;

/** Compares two profiles of one layout, location by location. Profiles of unlike kinds are a `FormatError`. */
export function overlapSampleProfiles(
  base: SampleProfile,
  test: SampleProfile,
  options: ThresholdOptions = {},
): SampleOverlap {
  checkAlike(base, test);
  if (base.md5Names !== test.md5Names)
    return overlapSampleProfiles(withHashedNames(base), withHashedNames(test), options);
  const comparer = new Comparer({ base: countThresholds(base, options).hot, test: countThresholds(test, options).hot });
  const contexts = new ContextIndex();
  const unmatched = new Map(base.functions.map((entry) => [contexts.idOf(entry), entry]));
  const entries = hottestFirst(test).map((entry) => {
    const key = contexts.idOf(entry);
    const match = unmatched.get(key);
    unmatched.delete(key);
    return { name: contextText(entry), isInBase: match !== undefined, ...comparer.compareEntries(match, entry) };
  });
  const all = [...entries, ...Array.from(unmatched.values(), (entry) => comparer.compareEntries(entry, undefined))];
  const whole = noSamples();
  for (const part of all) for (const sum of SAMPLE_SUMS) whole[sum] += part[sum];
  for (const entry of entries) {
    const [inBase, inTest] = [share(entry.baseSamples, whole.baseSamples), share(entry.testSamples, whole.testSamples)];
    entry.similarity *= 1 - Math.abs(inBase - inTest);
    whole.similarity += (entry.similarity * (inBase + inTest)) / 2;
  }
  if (Math.abs(whole.similarity - 1) < ROUNDING) whole.similarity = 1;
  const { functions, hotFunctions, hotBlocks } = comparer;
  return {
    ...whole,
    functions,
    hotFunctions,
    hotBlocks,
    entries: entries.sort((a, b) => Number(b.baseSamples - a.baseSamples)),
  };
}

function checkAlike(base: SampleProfile, test: SampleProfile): void {
  if (base.functions.length === 0 || test.functions.length === 0) return;
  const kinds = [
    ["probeBased", "probe-based", "Compare builds that both have, or both lack, -fpseudo-probe-for-profiling."],
    ["contextSensitive", "context-sensitive", "Flatten both first."],
  ] as const;
  for (const [trait, what, remedy] of kinds) {
    if (base[trait] === test[trait]) continue;
    throw new FormatError({
      code: "mismatch",
      message: `unlike kinds: only the ${base[trait] ? "base" : "test"} profile is ${what}`,
      remedy,
    });
  }
}

class Comparer {
  readonly functions = noCounts();
  readonly hotFunctions = noCounts();
  readonly hotBlocks = noCounts();
  private readonly hot: Record<Side, bigint>;
  private entry = noSamples();
  /** The sum over the entry's locations of how far their shares of it differ: from 0 to 2. */
  private distance = 0;

  constructor(hot: Record<Side, bigint>) {
    this.hot = hot;
  }

  /** The similarity is that inside the entry, whatever its share of each profile. */
  compareEntries(
    base: FunctionSamples | undefined,
    test: FunctionSamples | undefined,
  ): Mutable<SharedSamples> & { maxCount: bigint } {
    const [inBase, inTest] = [this.figuresOf(base, "base"), this.figuresOf(test, "test")];
    tally(this.functions, base !== undefined, test !== undefined, 1);
    tally(
      this.hotFunctions,
      base !== undefined && inBase.maxCount >= this.hot.base,
      test !== undefined && inTest.maxCount >= this.hot.test,
      1,
    );
    this.entry = { ...noSamples(), baseSamples: inBase.sum, testSamples: inTest.sum };
    this.distance = 0;
    this.compare(base, test);
    const similarity = base && test ? 1 - this.distance / 2 : 0;
    return { ...this.entry, similarity: Math.abs(similarity) < ROUNDING ? 0 : similarity, maxCount: inTest.maxCount };
  }

  private compare(base: Samples | undefined, test: Samples | undefined): void {
    if (base && test) {
      inPairs(base.body, test.body, compareLocations, (a, b) => this.compareCounts(a?.count, b?.count, 1));
      inPairs(base.inlinees, test.inlinees, compareCallSites, (a, b) => this.compare(a, b));
      return;
    }
    const { sum, hotBlocks } = this.figuresOf(base ?? test, base ? "base" : "test");
    this.compareCounts(base && sum, test && sum, hotBlocks);
  }

  private compareCounts(base: bigint | undefined, test: bigint | undefined, blocks: number): void {
    const { entry } = this;
    const [a, b] = [base ?? 0n, test ?? 0n];
    if (test === undefined) entry.baseOnlySamples += a;
    if (base === undefined) entry.testOnlySamples += b;
    entry.sharedSamples += a < b ? a : b;
    entry.unionSamples += a < b ? b : a;
    this.distance += Math.abs(share(a, entry.baseSamples) - share(b, entry.testSamples));
    tally(this.hotBlocks, a >= this.hot.base, b >= this.hot.test, blocks);
  }

  private figuresOf(samples: Samples | undefined, side: Side): Figures {
    const figures = { sum: 0n, maxCount: 0n, hotBlocks: 0 };
    if (!samples) return figures;
    visitSamples(samples, ({ body }) => {
      for (const { count } of body) {
        figures.sum += count;
        if (count > figures.maxCount) figures.maxCount = count;
        if (count >= this.hot[side]) figures.hotBlocks++;
      }
    });
    return figures;
  }
}

/** Walks two sorted lists in step. A row that only one has is paired with `undefined`. */
function inPairs<Row>(
  first: readonly Row[],
  second: readonly Row[],
  compare: Comparison<Row>,
  visit: (a: Row | undefined, b: Row | undefined) => void,
): void {
  for (let i = 0, j = 0; i < first.length || j < second.length; ) {
    const order = i === first.length ? 1 : j === second.length ? -1 : compare(first[i], second[j]);
    visit(order <= 0 ? first[i++] : undefined, order >= 0 ? second[j++] : undefined);
  }
}

function tally(counts: Mutable<SharedCounts>, inBase: boolean, inTest: boolean, count: number): void {
  if (inBase || inTest) counts[inBase && inTest ? "shared" : inBase ? "baseOnly" : "testOnly"] += count;
}

function share(part: bigint, whole: bigint): number {
  return whole > 0n ? Number(part) / Number(whole) : 0;
}

function noCounts(): Mutable<SharedCounts> {
  return { shared: 0, baseOnly: 0, testOnly: 0 };
}

function noSamples(): Mutable<SharedSamples> {
  return {
    similarity: 0,
    baseSamples: 0n,
    testSamples: 0n,
    sharedSamples: 0n,
    unionSamples: 0n,
    baseOnlySamples: 0n,
    testOnlySamples: 0n,
  };
}
