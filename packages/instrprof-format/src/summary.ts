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

/** Options of {@link summarize}. */
export interface SummaryOptions {
  /** Chooses records by bit 60 of their hash, which marks a context-sensitive one in an IR profile. Default: all. */
  readonly records?: "all" | "plain" | "context-sensitive";
  /** The shares of the total to make cutoffs for, in millionths. Default: LLVM's sixteen. */
  readonly shares?: readonly number[];
}

/** Whether a hash has bit 60 set, which in an IR profile marks a record of a context-sensitive run. */
export function isContextSensitiveHash(hash: bigint): boolean {
  return (hash & 0x1000_0000_0000_0000n) !== 0n;
}

/** Computes a summary from the records. The one that a file stores is never used: it can leave functions out. */
export function summarize({ functions }: InstrProfile, options: SummaryOptions = {}): ProfileSummary {
  const { records = "all", shares } = options;
  const { length, hashes, counterStarts, counterCounts } = functions.layout;
  const halves = halvesOf(functions.counters);
  const [entries, internals] = [new U64Column(), new U64Column()];
  for (let row = 0; row < length; row++) {
    const wanted = records === "all" || isContextSensitiveHash(hashes[row]) === (records === "context-sensitive");
    if (!wanted || isPseudoCount(halves, counterStarts[row])) continue;
    entries.pushRows(halves, counterStarts[row], 1);
    internals.pushRows(halves, counterStarts[row] + 1, counterCounts[row] - 1);
  }
  const [entry, internal] = [nonZero(entries), nonZero(internals)];
  const counts = new BigUint64Array(entry.length + internal.length);
  counts.set(entry);
  counts.set(internal, entry.length);
  const total = counts.reduce((sum, count) => sum + count, 0n);
  return {
    functionCount: entries.length,
    counterCount: entries.length + internals.length,
    maxFunctionCount: largest(entry),
    maxInternalCount: largest(internal),
    maxCount: largest(counts),
    totalCount: total > U64_MAX ? U64_MAX : total,
    cutoffs: computeCutoffs(counts, shares),
  };
}

// Most counters are 0, and those move no total and no cutoff.
function nonZero({ halves, length }: U64Column): BigUint64Array {
  const kept = new U64Column();
  for (let i = 0; i < length; i++) {
    if ((halves[2 * i] | halves[2 * i + 1]) !== 0) kept.pushHalves(halves[2 * i], halves[2 * i + 1]);
  }
  return kept.finish();
}

function largest(counts: BigUint64Array): bigint {
  return counts.reduce((most, count) => (count > most ? count : most), 0n);
}
