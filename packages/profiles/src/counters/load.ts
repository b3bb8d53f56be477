import {
  functionsOf,
  type InstrProfile,
  openIndexedProfile,
  ProfileMerger,
  profileFormatOf,
  pseudoCountOf,
  readProfile,
} from "@profkit/instrprof-format";
import { type ByteSource, type Diagnostic, withInput } from "@profkit/primitives";
import { diagnosticsOf, type JobOptions } from "../job/job.js";
import { namedFunction, type WeightedStack } from "../job/names.js";
import { type CorrelationOptions, correlatorFor } from "./correlator.js";

/** An instrumentation profile in memory. */
export interface LoadedCounters {
  readonly kind: "instrumentation";
  readonly profile: InstrProfile;
}

/** An input's bytes or, for an indexed file, perhaps a source to read them from by position. */
export interface CounterInput {
  readonly bytes: Uint8Array | ByteSource;
  readonly label: string;
}

export function isCounterFile(head: Uint8Array): boolean {
  return profileFormatOf(head) !== undefined;
}

/** False for an indexed file that is only the container of a heap profile. */
export function holdsCounters(bytes: Uint8Array): boolean {
  if (profileFormatOf(bytes) !== "indexed") return true;
  const { hasMemProf, nameCount } = openIndexedProfile(bytes);
  return !hasMemProf || nameCount > 0;
}

/** A file's heap profile is a kind of its own, and so no loss to its counters. */
export function isAboutCounters({ code }: Diagnostic): boolean {
  return code !== "heap-profile";
}

/** Loads a profile of any form, with one record for each name and hash. */
export function loadCounters({ bytes, label }: CounterInput, options: CorrelationOptions): LoadedCounters {
  const report = diagnosticsOf(options, label);
  if ("read" in bytes || profileFormatOf(bytes) === "indexed") {
    const onWarning = (warning: Diagnostic): unknown => isAboutCounters(warning) && report(warning);
    return { kind: "instrumentation", profile: withInput(label, () => readProfile(bytes, { onWarning })) };
  }
  const unlimited = { maxTraces: Number.POSITIVE_INFINITY, maxTraceLength: Number.POSITIVE_INFINITY };
  const merger = new ProfileMerger({ ...unlimited, allowMixedKinds: true, correlate: correlatorFor(options) });
  const warnings = withInput(label, () => merger.add(bytes, { label }));
  warnings.filter(isAboutCounters).forEach(report);
  return { kind: "instrumentation", profile: merger.finish() };
}

/** A reader of profiles that keeps each file's records as they stand, as llvm-profdata's `show` and `overlap` do. */
export function recordReader(options: CorrelationOptions): (input: CounterInput) => InstrProfile {
  const correlate = correlatorFor(options);
  return ({ bytes, label }: CounterInput): InstrProfile =>
    withInput(label, () => readProfile(bytes, { correlate, onWarning: warningsOfRecords(options, label) }));
}

export function warningsOfRecords(options: JobOptions, label: string): (warning: Diagnostic) => void {
  const report = diagnosticsOf(options, label);
  return (warning: Diagnostic): void =>
    report(isAboutCounters(warning) ? warning : { ...warning, remedyCode: "show-heap" });
}

/** Each function, with the sum of its counters. A pseudo count is a mark, and weighs nothing. */
export function* counterStacks({ profile }: LoadedCounters): Generator<WeightedStack> {
  for (const { name, counters } of functionsOf(profile)) {
    const weight = pseudoCountOf(counters) ? 0n : counters.reduce((sum, count) => sum + count, 0n);
    yield { frames: [namedFunction(name)], weight };
  }
}
