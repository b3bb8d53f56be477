import { type Diagnostic, FormatError } from "@profkit/primitives";
import type { Output } from "../text/content.js";
import type { MatchOptions } from "./fit.js";
import type { OnDiagnostic } from "./job.js";

/** The options of a merge that every kind of profile takes. */
export interface CommonMergeOptions extends FilterOptions, MatchOptions {
  /** The output's form. `extbinary` is for sample profiles, and their default; for other kinds it is `binary`. */
  readonly format?: "text" | "binary" | "extbinary";
  /** Writes what this release writes. Defaults to what the inputs' toolchain reads. */
  readonly llvmRelease?: number;
  /** From a function's old name to its new one. */
  readonly remapping?: ReadonlyMap<string, string>;
  /** Writes a profile even if it is empty. */
  readonly allowEmpty?: boolean;
  /** Adds up profiles whose counters mean different things, such as front-end and IR ones. */
  readonly allowMixedKinds?: boolean;
}

/** Which functions a merge keeps, by their stored names. */
export interface FilterOptions {
  /** Keeps only those that match. */
  readonly function?: RegExp;
  /** Leaves out those that match. */
  readonly excludeFunction?: RegExp;
}

/** One input of a sum. */
export interface Addend {
  /** It is overwritten afterwards: keep no view of it. */
  readonly bytes: Uint8Array;
  readonly label: string;
  readonly weight: bigint;
}

/** The running sum of the profiles that one kind of file can hold. */
export interface Sum<Loaded> {
  /** Adds an input whole, or throws a `FormatError` having added nothing. Returns what it had to leave out. */
  add(input: Addend): readonly Diagnostic[];
  /** Throws and returns what `add` would, but adds nothing. Only a file as a running program writes it passes. */
  checkRaw?(input: Addend): readonly Diagnostic[];
  /** The sum so far, in memory. */
  profile(onDiagnostic: OnDiagnostic): Loaded;
  /** The sum so far, as a file. Take its bytes before the sum is next used. */
  write(onDiagnostic: OnDiagnostic): Output;
  /** Set where threads can share the work. */
  readonly parts?: SumParts;
}

/** How sums of one kind that were made on several threads become one. Parts and options can be posted. */
export interface SumParts {
  /** The options for the sums of other threads. */
  readonly options: object;
  /** Whether all that was added so far gives one result in any order. */
  isOrderFree(): boolean;
  /** This sum as a part, unless it turns out to depend on the order. */
  take(): unknown;
  /** Adds another sum's part, unless that would give a diagnostic, which must name the input that caused it. */
  join(part: unknown, label: string): boolean;
}

// Unlike `test`, `search` keeps no state in a pattern with the g flag.
export function passesFilters(name: string, { function: kept, excludeFunction: dropped }: FilterOptions): boolean {
  return (!kept || name.search(kept) >= 0) && (!dropped || name.search(dropped) < 0);
}

/** An empty profile is seldom what was meant, and may be about to replace its own input. */
export function allFiltered({ allowEmpty }: CommonMergeOptions, onDiagnostic: OnDiagnostic): void {
  const message = "the filters leave no function";
  if (allowEmpty) onDiagnostic({ code: "data-dropped", message });
  else
    throw new FormatError({ code: "missing", message: `nothing was written: ${message}`, remedyCode: "allow-empty" });
}

/** The name of a filter that is set, if one is. */
export function filterOption(options: FilterOptions): keyof FilterOptions | undefined {
  return (["function", "excludeFunction"] as const).find((option) => options[option] !== undefined);
}
