import { type Cutoff, computeCutoffs } from "@profkit/llvm-support";
import { U64_MAX } from "@profkit/primitives";
import { SampleAdder } from "./adder.js";
import { type FunctionSamples, newFunction, SAMPLE_ATTRIBUTES, type SampleProfile, type Samples } from "./model.js";
import { compareLocations, hottestFirst } from "./order.js";

/** The figures from which clang takes its hot and cold thresholds. */
export interface SampleSummary {
  /** The sum of all counts, which stops at 2^64 - 1. */
  readonly totalCount: bigint;
  readonly maxCount: bigint;
  /** The largest head count. */
  readonly maxFunctionCount: bigint;
  /** How many locations have a count. */
  readonly counts: number;
  readonly functions: number;
  readonly cutoffs: readonly Cutoff[];
}

/** Summarizes a profile as LLVM does: the contexts of a function count as one. `shares` are millionths. */
export function summarizeSamples(profile: SampleProfile, shares?: readonly number[]): SampleSummary {
  const functions = profile.contextSensitive ? withoutContexts(profile.functions) : profile.functions;
  const counts: bigint[] = [];
  const collect = ({ body, inlinees }: Samples): void => {
    for (const { count } of body) counts.push(count);
    for (const inlinee of inlinees) if (!(inlinee.attributes & SAMPLE_ATTRIBUTES.duplicatedIntoBase)) collect(inlinee);
  };
  functions.forEach(collect);
  const total = counts.reduce((sum, count) => sum + count, 0n);
  return {
    totalCount: total >> 64n === 0n ? total : U64_MAX,
    maxCount: counts.reduce(larger, 0n),
    maxFunctionCount: functions.map(({ head }) => head).reduce(larger, 0n),
    counts: counts.length,
    functions: functions.length,
    cutoffs: computeCutoffs(new BigUint64Array(counts), shares),
  };
}

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

function withoutContexts(contexts: readonly FunctionSamples[]): FunctionSamples[] {
  const byName = new Map<string, FunctionSamples>();
  // clang will use one version of a function, so the thresholds should count only one.
  const adder = new SampleAdder((): void => {});
  for (const context of contexts) {
    const sum = byName.get(context.name) ?? newFunction(context.name);
    byName.set(context.name, sum);
    adder.addFunction(sum, context);
  }
  return [...byName.values()];
}

/** A hot entry of a profile. */
export interface HotFunction {
  readonly samples: FunctionSamples;
  /** The largest count in it or its inlinees. */
  readonly maxCount: bigint;
  /** How often it was entered, going by its first location. */
  readonly entryCount: bigint;
}

/** What decides which counts are hot and which cold. Shares are millionths of the total. */
export interface ThresholdOptions {
  /** Defaults to 990,000. */
  readonly hotShare?: number;
  /** Defaults to 999,999. */
  readonly coldShare?: number;
  /** Replaces the threshold that `hotShare` gives. */
  readonly hotCount?: bigint;
  /** Replaces the threshold that `coldShare` gives. */
  readonly coldCount?: bigint;
}

/** The least of the largest counts that make up each share. As in LLVM, a share is rounded up to one of the summary's. */
export function countThresholds(profile: SampleProfile, options: ThresholdOptions = {}): { hot: bigint; cold: bigint } {
  const { hotShare = 990_000, coldShare = 999_999, hotCount, coldCount } = options;
  const { cutoffs } = summarizeSamples(profile);
  const leastCountIn = (share: number): bigint => {
    const cutoff = cutoffs.find(({ perMillion }) => perMillion >= share);
    if (!cutoff) throw new RangeError(`a share is at most 999,999 millionths, not ${share}`);
    return cutoff.minCount;
  };
  return { hot: hotCount ?? leastCountIn(hotShare), cold: coldCount ?? leastCountIn(coldShare) };
}

/** The entries with a count among those that make up 99% of the total, hottest first, and the least such count. */
export function findHotFunctions(profile: SampleProfile): { threshold: bigint; functions: HotFunction[] } {
  const threshold = countThresholds(profile).hot;
  const functions = hottestFirst(profile).map((samples) => ({
    samples,
    maxCount: maxCountOf(samples),
    entryCount: (profile.contextSensitive && samples.head) || entryCountOf(samples),
  }));
  return { threshold, functions: functions.filter(({ maxCount }) => maxCount >= threshold) };
}

function maxCountOf({ body, inlinees }: Samples): bigint {
  return [...body.map(({ count }) => count), ...inlinees.map(maxCountOf)].reduce(larger, 0n);
}

/** How often some code was entered, going by its first location. It is at least 1 if there are any samples. */
export function entryCountOf({ body: [first], inlinees, total }: Samples): bigint {
  const atFirstCall = inlinees.filter((inlinee) => compareLocations(inlinee, inlinees[0]) === 0);
  const startsInBody = first && (inlinees.length === 0 || compareLocations(first, inlinees[0]) < 0);
  const count = startsInBody ? first.count : atFirstCall.reduce((sum, inlinee) => sum + entryCountOf(inlinee), 0n);
  return count || BigInt(total > 0n);
}
