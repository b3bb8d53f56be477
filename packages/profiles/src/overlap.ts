import { overlapProfiles, type ProfileOverlap, profileKindOf } from "@profkit/instrprof-format";
import { FormatError } from "@profkit/primitives";
import type { CorrelationOptions } from "./counters/correlator.js";
import { type CounterInput, recordReader } from "./counters/load.js";
import { identify } from "./identify.js";
import { type Input, type LabelledInput, plainInput } from "./job/job.js";

/** The options of {@link overlap}. */
export interface OverlapOptions extends CorrelationOptions {
  /** Compares the context-sensitive records in place of the plain ones. */
  readonly cs?: boolean;
  /** Also lists the functions whose name contains this. */
  readonly function?: string;
  /** Also lists the functions with a test counter of at least this. */
  readonly valueCutoff?: bigint;
}

/** How alike two instrumentation profiles are, by the measures of `llvm-profdata overlap`. */
export function overlap(baseInput: Input, testInput: Input, options: OverlapOptions = {}): ProfileOverlap {
  const inputs = [plainInput(baseInput, "the base profile"), plainInput(testInput, "the test profile")];
  inputs.forEach(refuseOtherKinds);
  return overlapCounters(inputs, options);
}

export function overlapCounters(inputs: readonly CounterInput[], options: OverlapOptions): ProfileOverlap {
  const [base, test] = inputs.map(recordReader(options));
  const { cs: contextSensitive, function: nameFilter, valueCutoff } = options;
  const result = overlapProfiles(base, test, { contextSensitive, nameFilter, valueCutoff });
  const [baseKind, testKind] = [profileKindOf(base.flags), profileKindOf(test.flags)];
  if (baseKind !== testKind && result.counters.baseTotal > 0n && result.counters.testTotal > 0n) {
    options.onDiagnostic?.({
      code: "unlike-kinds",
      message: `unlike kinds: ${inputs[0].label} is ${baseKind}, but ${inputs[1].label} is ${testKind}`,
      remedy: "Their counters mean different things.",
    });
  }
  return result;
}

function refuseOtherKinds(input: LabelledInput): void {
  const kind = identify(input);
  if (kind === undefined || kind === "instrumentation") return;
  throw new FormatError({
    code: "mismatch",
    message: `a ${kind === "binary" ? kind : `${kind} profile`}, not an instrumentation profile`,
    ...(kind === "binary" ? { remedy: "Pass a profile that it wrote." } : { remedyCode: "compare-with-diff" }),
    input: input.label,
  });
}
