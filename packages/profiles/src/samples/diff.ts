import { diffSampleProfiles } from "@profkit/sample-format";
import { type Comparison, withNames } from "../job/comparison.js";
import type { JobOptions, LabelledInput } from "../job/job.js";
import { namedFunction } from "../job/names.js";
import { loadSamples } from "./load.js";

export function diffSamples(older: LabelledInput, newer: LabelledInput, options: JobOptions): Comparison {
  const [before, after] = [older, newer].map((input) => loadSamples(input, options).profile);
  return { kind: "sample", unit: "samples", ...withNames(diffSampleProfiles(before, after), namedFunction) };
}
