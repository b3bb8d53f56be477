import { newFunction, SAMPLE_ATTRIBUTES, type SampleProfile, type Samples } from "../model.js";
import { entryCountOf } from "../summary.js";
import { EntrySums, type TransformOptions } from "./entry-sums.js";

/** A profile with one entry for each function. Contexts lose their callers; otherwise, inlinees become calls. */
export function flattenSamples(profile: SampleProfile, options: TransformOptions = {}): SampleProfile {
  const sums = new EntrySums(options);
  if (profile.contextSensitive) {
    for (const entry of profile.functions) sums.add(entry, 0);
    return { ...profile, contextSensitive: false, functions: sums.finish() };
  }
  for (const { name, attributes } of profile.functions) sums.entry(name, attributes);
  for (const entry of profile.functions) addWithoutInlinees(sums, entry);
  const functions = sums.finish();
  for (const entry of functions) entry.head = entryCountOf(entry);
  return { ...profile, functions };
}

function addWithoutInlinees(sums: EntrySums, samples: Samples): void {
  const { adder } = sums;
  const own = newFunction(samples.name);
  adder.addSamples(own, { ...samples, inlinees: [] });
  for (const inlinee of samples.inlinees) {
    const { line, discriminator, name, total } = inlinee;
    const count = entryCountOf(inlinee);
    own.total -= total < own.total ? total : own.total;
    adder.addSamples(own, {
      ...newFunction(own.name),
      total: count,
      body: [{ line, discriminator, count, targets: [{ name, count }] }],
    });
  }
  sums.add(own, samples.attributes);
  for (const inlinee of samples.inlinees) {
    if (!(inlinee.attributes & SAMPLE_ATTRIBUTES.duplicatedIntoBase)) addWithoutInlinees(sums, inlinee);
  }
}
