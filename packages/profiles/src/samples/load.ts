import { withInput } from "@profkit/primitives";
import { readSampleProfile, type SampleProfile, type Samples } from "@profkit/sample-format";
import { diagnosticsOf, type JobOptions, type LabelledInput, progressOf } from "../job/job.js";
import { type NamedFunction, namedFunction, type WeightedStack } from "../job/names.js";
import { type DiscriminatorOptions, withDiscriminators } from "./reshape.js";

export { isSampleProfile } from "@profkit/sample-format";

/** A sample profile in memory. */
export interface LoadedSamples {
  readonly kind: "sample";
  readonly profile: SampleProfile;
}

export function loadSamples(
  { bytes, label }: LabelledInput,
  options: JobOptions & DiscriminatorOptions,
): LoadedSamples {
  const callbacks = { onProgress: progressOf(options, "reading"), onWarning: diagnosticsOf(options, label) };
  const profile = withInput(label, () => readSampleProfile(bytes, callbacks));
  return { kind: "sample", profile: withDiscriminators(profile, options, callbacks.onWarning) };
}

/** Each function and inlinee below its callers, with the samples of its own body. */
export function* sampleStacks({ profile }: LoadedSamples): Generator<WeightedStack> {
  for (const entry of profile.functions) {
    const callers = entry.callers.map(({ name }) => namedFunction(name)).reverse();
    const pending: [Samples, readonly NamedFunction[]][] = [[entry, callers]];
    for (const [{ name, body, inlinees }, outer] of pending) {
      const frames = [namedFunction(name), ...outer];
      yield { frames, weight: body.reduce((sum, { count }) => sum + count, 0n) };
      for (const inlinee of inlinees) pending.push([inlinee, frames]);
    }
  }
}
