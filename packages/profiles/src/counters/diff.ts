import { diffProfiles } from "@profkit/instrprof-format";
import type { Diagnostic } from "@profkit/primitives";
import { type Comparison, withNames } from "../job/comparison.js";
import { type LabelledInput, OptionError } from "../job/job.js";
import { namedFunction } from "../job/names.js";
import type { CorrelationOptions } from "./correlator.js";
import { loadCounters } from "./load.js";

/** The options of `diff` for instrumentation profiles. */
export interface CounterDiffOptions extends CorrelationOptions {
  /** Compares the context-sensitive records of IR profiles in place of the plain ones. */
  readonly cs?: boolean;
}

export function diffCounters(older: LabelledInput, newer: LabelledInput, options: CounterDiffOptions): Comparison {
  const [before, after] = [older, newer].map((input) => loadCounters(input, options).profile);
  const withSecondRun = [older, newer].filter((_, side) => [before, after][side].flags.contextSensitive);
  if (options.cs && withSecondRun.length === 0) throw new OptionError("cs", "needs a context-sensitive profile");
  if (!options.cs && withSecondRun.length > 0) options.onDiagnostic?.(secondRunLeftOut(withSecondRun));
  const diff = diffProfiles(before, after, { contextSensitive: options.cs });
  return { kind: "instrumentation", unit: "counts", ...withNames(diff, namedFunction) };
}

function secondRunLeftOut(inputs: readonly LabelledInput[]): Diagnostic {
  const codes = { code: "left-out", remedyCode: "compare-context-sensitive" };
  if (inputs.length === 2) return { ...codes, level: "note", message: "the context-sensitive records are left out" };
  return { ...codes, message: `only ${inputs[0].label} has context-sensitive records, which are left out` };
}
