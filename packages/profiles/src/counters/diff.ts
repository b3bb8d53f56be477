import { diffInGroups } from "@profkit/instrprof-format";
import type { Diagnostic } from "@profkit/primitives";
import { type Comparison, namedGroups, renamedOf } from "../job/comparison.js";
import { OptionError } from "../job/job.js";
import { namedFunction } from "../job/names.js";
import type { CorrelationOptions } from "./correlator.js";
import { type CounterInput, loadCounters } from "./load.js";
import { withNamesOf } from "./renaming.js";

/** The options of `diff` for instrumentation profiles. */
export interface CounterDiffOptions extends CorrelationOptions {
  /** Compares the context-sensitive records of IR profiles in place of the plain ones. */
  readonly cs?: boolean;
}

export function diffCounters(older: CounterInput, newer: CounterInput, options: CounterDiffOptions): Comparison {
  const [before, after] = [older, newer].map((input) => loadCounters(input, options).profile);
  const withSecondRun = [older, newer].filter((_, side) => [before, after][side].flags.contextSensitive);
  if (options.cs && withSecondRun.length === 0) throw new OptionError("cs", "needs a context-sensitive profile");
  if (!options.cs && withSecondRun.length > 0) options.onDiagnostic?.(secondRunLeftOut(withSecondRun));
  const { profile, pairing } = withNamesOf(after, before);
  const diff = diffInGroups(profile, after, { contextSensitive: options.cs });
  // A spread would make every change.
  return Object.assign(namedGroups(diff, namedFunction), {
    kind: "instrumentation",
    unit: "counts",
    renamed: renamedOf(pairing),
  } as const);
}

function secondRunLeftOut(inputs: readonly CounterInput[]): Diagnostic {
  const codes = { code: "left-out", remedyCode: "compare-context-sensitive" };
  if (inputs.length === 2) return { ...codes, level: "note", message: "the context-sensitive records are left out" };
  return { ...codes, message: `only ${inputs[0].label} has context-sensitive records, which are left out` };
}
