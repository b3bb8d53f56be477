import { U64_MAX } from "@profkit/primitives";
import type { HeapProfile } from "./model/heap-profile.js";
import { ALL_FIELDS, mapColumns } from "./model/mem-info.js";
import { ProfileBuilder } from "./model/profile-builder.js";
import { Totals } from "./totals.js";

/** Options of {@link HeapMerger.add}. */
export interface HeapAddOptions {
  /** Multiplies the profile's counts and totals. From 1, the default, to 2^64 - 1. */
  readonly weight?: bigint | number;
}

/**
 * Adds up heap profiles. Contexts with equal frames are summed, so more runs of one workload give no larger a result;
 * where one input has several such contexts, they pair up in order. A field that some input lacks is left out.
 */
export class HeapMerger {
  private totals: Totals | undefined;
  // One input is its own sum, so it is only copied when a second comes.
  private only: HeapProfile | undefined;
  private isEmpty = true;

  /**
   * Adds a profile whole, or throws a `FormatError` and adds no context or record. Its frames may stay, unused. A lack
   * of memory ends the sum: every later call throws the same error.
   */
  add(profile: HeapProfile, options: HeapAddOptions = {}): void {
    this.prepare(profile, options)();
  }

  /**
   * `add` in two steps, to keep in step with another merger: this one may throw, and the function that it returns adds
   * the profile and can only run out of memory. Call that, or drop it, before the next input.
   * @deprecated Use `add`. `createMerge` of @profkit/profiles keeps counters and heap data in step.
   */
  prepare(profile: HeapProfile, options: HeapAddOptions = {}): () => void {
    const weight = BigInt(options.weight ?? 1);
    if (weight < 1n || weight > U64_MAX) throw new RangeError("weight must be from 1 to 2^64 - 1");
    if (this.only) this.startedTotals().prepare(this.only, 1n)();
    this.only = undefined;
    const addToTotals = this.isEmpty && weight === 1n ? undefined : this.startedTotals().prepare(profile, weight);
    return (): void => {
      this.isEmpty = false;
      if (addToTotals) addToTotals();
      else this.only = profile;
    };
  }

  /** The sum so far. More inputs may be added afterwards. */
  finish(): HeapProfile {
    return this.only ?? this.totals?.snapshot() ?? emptyProfile();
  }

  private startedTotals(): Totals {
    this.totals ??= new Totals();
    return this.totals;
  }
}

function emptyProfile(): HeapProfile {
  const fields = mapColumns(ALL_FIELDS, () => new BigUint64Array());
  return new ProfileBuilder().finish({ length: 0, stack: new Uint32Array(), fields, histograms: new Map() });
}
