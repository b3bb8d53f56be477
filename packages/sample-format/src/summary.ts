import { type Cutoff, computeCutoffs } from "@profkit/llvm-support";
import type { FunctionSamples, SampleProfile, SampleProfileTraits, Samples } from "./model.js";
import { compareLocations, hottestFirst } from "./order.js";
import { loadRows } from "./rows/from-profile.js";
import { SampleKernel } from "./rows/sample-kernel.js";

const SUMMARY_FIGURES = 5;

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
  return SampleKernel.borrowed((kernel) => {
    loadRows(kernel, { functions: profile.functions, symbols: [] });
    return summaryOfRows(kernel, profile, shares);
  });
}

/** The same for the kernel's latest input. Of a function with several checksums it counts the first, as clang uses one. */
export function summaryOfRows(
  { kernel, exports }: SampleKernel,
  traits: SampleProfileTraits,
  shares?: readonly number[],
): SampleSummary {
  const address = exports.summarize(traits.contextSensitive) >>> 0;
  const [totalCount, maxCount, maxFunctionCount, counts, functions] = kernel.view(
    BigUint64Array,
    address,
    SUMMARY_FIGURES,
  );
  const cutoffs = computeCutoffs(kernel.view(BigUint64Array, address + 8 * SUMMARY_FIGURES, Number(counts)), shares);
  return { totalCount, maxCount, maxFunctionCount, counts: Number(counts), functions: Number(functions), cutoffs };
}

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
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
