import { FormatError } from "@profkit/primitives";
import { type FrameSource, type FrameTable, type HeapProfile, mapStack } from "../model/heap-profile.js";
import type { MemInfoColumns } from "../model/mem-info.js";
import { createJudge, type Verdict, type VerdictOptions } from "./verdict.js";

/** One frame. Within one call of {@link listContexts}, equal frames are the same object. */
export interface HeapFrame extends Partial<FrameSource> {
  readonly guid: bigint;
  /** The line less that of the function's declaration, modulo 2^32. */
  readonly lineOffset: number;
  readonly column: number;
  /** Whether the function was inlined into the next frame. */
  readonly isInline: boolean;
}

/** Sums over some allocations. */
export interface HeapTotals {
  readonly allocations: bigint;
  readonly bytes: bigint;
  /** Divide by `allocations` for the mean. */
  readonly lifetimeMilliseconds: bigint;
  /** The bytes of the contexts that are cold, and hot. */
  readonly coldBytes: bigint;
  readonly hotBytes: bigint;
  /** The allocations of the contexts whose mean lifetime is short. */
  readonly shortLivedAllocations: bigint;
  /** Loads and stores. Unknown in an indexed file without the full schema. */
  readonly accesses: bigint | undefined;
  /** The bytes of the contexts with no access at all. Unknown when `accesses` is. */
  readonly untouchedBytes: bigint | undefined;
  /** Divide by 100 times `allocations` for the mean accesses a byte and second. Unknown before LLVM 16. */
  readonly lifetimeAccessDensity: bigint | undefined;
}

/** The allocations that were made with one call stack. */
export interface AllocationContext {
  /** The row in the profile's context table, which holds the other fields. */
  readonly row: number;
  /** Innermost first. */
  readonly frames: readonly HeapFrame[];
  readonly totals: HeapTotals;
  readonly verdict: Verdict;
  /** Accesses to each 8 bytes of the allocations, if the profile is raw and was built with `-memprof-histogram`. */
  readonly histogram?: BigUint64Array;
}

/** The thresholds of {@link listContexts}. */
export interface ContextOptions extends VerdictOptions {
  /** A mean lifetime below this is short. Defaults to 10. */
  readonly shortLifetimeMilliseconds?: number;
}

const MAX_LISTED_FRAMES = 2 ** 27;

/** Every context as an object. Each allocation counts once, so the totals can be added up. */
export function listContexts(profile: HeapProfile, options: ContextOptions = {}): AllocationContext[] {
  const { stacks, contexts } = profile;
  const frameCount = contexts.stack.reduce((total, stack) => total + stacks.depth[stack], 0);
  if (frameCount > MAX_LISTED_FRAMES) {
    throw new FormatError({ code: "limit", message: `the contexts have ${frameCount} frames; the limit is 2^27` });
  }
  const frames = listFrames(profile.frames);
  const judge = createJudge(contexts, options);
  return Array.from(contexts.stack, (stack, row) => {
    const verdict = judge(row);
    const totals = totalsOf(contexts.fields, row, verdict, options.shortLifetimeMilliseconds ?? 10);
    const context = { row, frames: mapStack(stacks, stack, (frame) => frames[frame]), totals, verdict };
    return contexts.histograms.has(row) ? { ...context, histogram: contexts.histograms.get(row) } : context;
  });
}

/** Each row of a frame table as an object. */
export function listFrames(frames: FrameTable): HeapFrame[] {
  return Array.from(frames.guid, (guid, row) => ({
    guid,
    lineOffset: frames.lineOffset[row],
    column: frames.column[row],
    isInline: frames.isInline[row] === 1,
    ...frames.source[row],
  }));
}

/** Adds up the totals of contexts or sites. */
export function sumTotals(parts: readonly { readonly totals: HeapTotals }[]): HeapTotals {
  const sum = (key: keyof HeapTotals): bigint => parts.reduce((total, { totals }) => total + (totals[key] ?? 0n), 0n);
  const sumIfKnown = (key: keyof HeapTotals): bigint | undefined =>
    parts.every(({ totals }) => totals[key] !== undefined) ? sum(key) : undefined;
  return {
    allocations: sum("allocations"),
    bytes: sum("bytes"),
    lifetimeMilliseconds: sum("lifetimeMilliseconds"),
    coldBytes: sum("coldBytes"),
    hotBytes: sum("hotBytes"),
    shortLivedAllocations: sum("shortLivedAllocations"),
    accesses: sumIfKnown("accesses"),
    untouchedBytes: sumIfKnown("untouchedBytes"),
    lifetimeAccessDensity: sumIfKnown("lifetimeAccessDensity"),
  };
}

/** The histograms of some contexts added cell by cell, if any has one. */
export function sumHistograms(contexts: readonly AllocationContext[]): BigUint64Array | undefined {
  const histograms = contexts.flatMap(({ histogram }) => (histogram ? [histogram] : []));
  if (histograms.length === 0) return undefined;
  const sum = new BigUint64Array(histograms.reduce((most, { length }) => Math.max(most, length), 0));
  for (const cells of histograms) for (let cell = 0; cell < cells.length; cell++) sum[cell] += cells[cell];
  return sum;
}

function totalsOf(fields: MemInfoColumns, row: number, verdict: Verdict, shortMilliseconds: number): HeapTotals {
  const allocations = fields.AllocCount?.[row] ?? 0n;
  const bytes = fields.TotalSize?.[row] ?? 0n;
  const lifetime = fields.TotalLifetime?.[row];
  // Version 0 has every field, so those that its inputs lacked are written as 0. No real block has these three values.
  const isFiller = bytes > 0n && fields.MaxSize?.[row] === 0n && fields.TotalAccessCount?.[row] === 0n;
  const accesses = isFiller ? undefined : fields.TotalAccessCount?.[row];
  const untouchedBytes = accesses === 0n ? bytes : 0n;
  return {
    allocations,
    bytes,
    lifetimeMilliseconds: lifetime ?? 0n,
    coldBytes: verdict === "cold" ? bytes : 0n,
    hotBytes: verdict === "hot" ? bytes : 0n,
    shortLivedAllocations: Number(lifetime) < shortMilliseconds * Number(allocations) ? allocations : 0n,
    accesses,
    untouchedBytes: accesses === undefined ? undefined : untouchedBytes,
    lifetimeAccessDensity: fields.TotalLifetimeAccessDensity?.[row],
  };
}
