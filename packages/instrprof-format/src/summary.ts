import { type Cutoff, computeCutoffs } from "@profkit/llvm-support";
import type { InstrProfile } from "./profile.js";
import { putCounters, ROWS_A_PIECE } from "./row-range.js";
import { type TableKernel, withKernel } from "./table-kernel.js";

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
  /** The shares of the total to make cutoffs for, in millionths. Default: LLVM's sixteen. None is much the fastest. */
  readonly shares?: readonly number[];
}

const CONTEXT_SENSITIVE_BIT = 1n << 60n;
const SUMMARY_WORDS = 5;

/** Whether a hash has bit 60 set, which in an IR profile marks a record of a context-sensitive run. */
export function isContextSensitiveHash(hash: bigint): boolean {
  return (hash & CONTEXT_SENSITIVE_BIT) !== 0n;
}

/**
 * Computes a summary from the records as they stand, so one that a raw file repeats counts each time. The summary that a
 * file stores is never used: it can leave functions out.
 */
export function summarizeProfile({ functions }: InstrProfile, options: SummaryOptions = {}): ProfileSummary {
  return withKernel((kernel, arena) => {
    const summary = new RunningSummary(kernel, arena, options, true);
    const piece = kernel.exports.newTable(arena);
    for (let first = 0; first < functions.layout.length; first += ROWS_A_PIECE) {
      putCounters(kernel, piece, functions, first, Math.min(first + ROWS_A_PIECE, functions.layout.length));
      summary.add(piece);
    }
    return summary.finish();
  });
}

/** Sums up tables that are in the kernel. */
export class RunningSummary {
  readonly add: (table: number) => void;
  private readonly kernel: TableKernel;
  private readonly shares: readonly number[] | undefined;
  private readonly words: number;
  /** The counts that are not 0, which only cutoffs need; otherwise null. */
  private readonly counts: number;

  /** Before there were pseudo counts, every function counted, and a counter of 2^64 - 1 was passed over. */
  constructor(
    kernel: TableKernel,
    arena: number,
    { records = "all", shares }: SummaryOptions,
    hasPseudoCounts: boolean,
  ) {
    const mask = records === "all" ? 0n : CONTEXT_SENSITIVE_BIT;
    const wanted = records === "context-sensitive" ? mask : 0n;
    this.kernel = kernel;
    this.shares = shares;
    this.words = kernel.vectorOf(arena, new BigUint64Array(SUMMARY_WORDS));
    this.counts = shares?.length === 0 ? 0 : kernel.exports.newVector(arena);
    this.add = (table): void =>
      kernel.exports.summarizeRows(this.words, table, mask, wanted, hasPseudoCounts, this.counts);
  }

  finish(): ProfileSummary {
    const { kernel, counts } = this;
    const [functionCount, counterCount, maxFunctionCount, maxInternalCount, totalCount] = kernel.view(
      BigUint64Array,
      this.words,
    );
    return {
      functionCount: Number(functionCount),
      counterCount: Number(counterCount),
      maxFunctionCount,
      maxInternalCount,
      maxCount: maxFunctionCount > maxInternalCount ? maxFunctionCount : maxInternalCount,
      totalCount,
      cutoffs: counts === 0 ? [] : computeCutoffs(kernel.view(BigUint64Array, counts), this.shares),
    };
  }
}
