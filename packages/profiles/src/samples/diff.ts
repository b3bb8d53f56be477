import { diffSampleProfiles } from "@profkit/sample-format";
import { type Comparison, renamedOf, withNames } from "../job/comparison.js";
import type { JobOptions, LabelledInput } from "../job/job.js";
import { namedFunction } from "../job/names.js";
import { loadSamples } from "./load.js";
import { withNamesOf } from "./renaming.js";

export function diffSamples(older: LabelledInput, newer: LabelledInput, options: JobOptions): Comparison {
  const [before, after] = [older, newer].map((input) => loadSamples(input, options).profile);
  const { profile, pairing } = withNamesOf(after, before);
  return {
    kind: "sample",
    unit: "samples",
    renamed: renamedOf(pairing),
    ...withNames(diffSampleProfiles(profile, after), namedFunction),
  };
}
