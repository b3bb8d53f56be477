import { type Cutoff, computeCutoffs } from "@profkit/llvm-support";
import { halvesOf, U64_MAX } from "@profkit/primitives";
import { isPseudoCount } from "./counts.js";
import type { InstrProfile } from "./profile.js";
import { U64Column } from "./u64-column.js";

/** Totals over a profile's counters. Records that hold a pseudo count are left out. */
export interface ProfileSummary {
  readonly functionCount: number;
  readonly counterCount: number;
  /** The largest counter 0. */
  readonly maxFunctionCount: bigint;
  /** The largest of the other counters. */
  readonly maxInternalCount: bigint;
  readonly maxCount: bigint;
  /** Held at 2^64 - 1. */
  readonly totalCount: bigint;
  readonly cutoffs: readonly Cutoff[];
}

/** Options of {@link summarizeProfile}. */
export interface SummaryOptions {
  /** Chooses records by bit 60 of their hash, which marks a context-sensitive one in an IR profile. Default: all. */
  readonly records?: "all" | "plain" | "context-sensitive";
  /** The shares of the total to make cutoffs for, in millionths. Default: LLVM's sixteen. */
  readonly shares?: readonly number[];
}

const CONTEXT_SENSITIVE_HIGH_BIT = 1 << (60 - 32);

/** Whether a hash has bit 60 set, which in an IR profile marks a record of a context-sensitive run. */
export function isContextSensitiveHash(hash: bigint): boolean {
  return (Number(hash >> 32n) & CONTEXT_SENSITIVE_HIGH_BIT) !== 0;
}

/**
 * Computes a summary from the records as they stand, so one that a raw file repeats counts each time. The summary that a
 * file stores is never used: it can leave functions out.
 */
export function summarizeProfile({ functions }: InstrProfile, options: SummaryOptions = {}): ProfileSummary {
  const { records = "all", shares } = options;
  const { length, hashes, counterStarts, counterCounts } = functions.layout;
  const [halves, hashHalves] = [halvesOf(functions.counters), halvesOf(hashes)];
  const [entries, internals] = [new U64Column(), new U64Column()];
  let functionCount = 0;
  let counterCount = 0;
  for (let row = 0; row < length; row++) {
    const isSensitive = (hashHalves[2 * row + 1] & CONTEXT_SENSITIVE_HIGH_BIT) !== 0;
    const wanted = records === "all" || isSensitive === (records === "context-sensitive");
    if (!wanted || isPseudoCount(halves, counterStarts[row])) continue;
    functionCount++;
    counterCount += counterCounts[row];
    pushNonZero(entries, halves, counterStarts[row], 1);
    pushNonZero(internals, halves, counterStarts[row] + 1, counterCounts[row] - 1);
  }
  const [entry, internal] = [entries.finish(), internals.finish()];
  const counts = new BigUint64Array(entry.length + internal.length);
  counts.set(entry);
  counts.set(internal, entry.length);
  const [maxFunctionCount, maxInternalCount] = [largest(entry), largest(internal)];
  const total = counts.reduce((sum, count) => sum + count, 0n);
  return {
    functionCount,
    counterCount,
    maxFunctionCount,
    maxInternalCount,
    maxCount: maxFunctionCount > maxInternalCount ? maxFunctionCount : maxInternalCount,
    totalCount: total > U64_MAX ? U64_MAX : total,
    cutoffs: computeCutoffs(counts, shares),
  };
}

// Most counters are 0, and those move no total and no cutoff.
function pushNonZero(into: U64Column, halves: Uint32Array, start: number, count: number): void {
  for (let i = 2 * start; i < 2 * (start + count); i += 2) {
    if ((halves[i] | halves[i + 1]) !== 0) into.pushHalves(halves[i], halves[i + 1]);
  }
}

function largest(counts: BigUint64Array): bigint {
  return counts.reduce((most, count) => (count > most ? count : most), 0n);
}
