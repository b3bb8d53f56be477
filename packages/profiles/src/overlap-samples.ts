import { overlapSampleProfiles, type SampleEntryOverlap, type SampleOverlap } from "@profkit/sample-format";
import { kindFor } from "./identify.js";
import { type Input, type JobOptions, plainInput } from "./job/job.js";
import { loadSamples } from "./samples/load.js";
import { type DiscriminatorOptions, type SummaryOptions, thresholdOptionsOf } from "./samples/reshape.js";

/** The options of {@link overlapSamples}. */
export interface SampleOverlapOptions
  extends JobOptions,
    DiscriminatorOptions,
    Pick<SummaryOptions, "profileSummaryCutoffHot" | "profileSummaryHotCount"> {
  /** Lists the shared entries whose name contains this. */
  readonly function?: string;
  /** Lists the shared entries whose similarity is below this many millionths. */
  readonly similarityCutoff?: number;
  /** Lists the test profile's entries with a count of at least this. */
  readonly valueCutoff?: bigint;
}

/** How alike two sample profiles are, by the measures of `llvm-profdata overlap --sample`. */
export function overlapSamples(baseInput: Input, testInput: Input, options: SampleOverlapOptions = {}): SampleOverlap {
  const inputs = [plainInput(baseInput, "the base profile"), plainInput(testInput, "the test profile")];
  for (const input of inputs) kindFor(input, "sample");
  const [base, test] = inputs.map((input) => loadSamples(input, options).profile);
  const overlap = overlapSampleProfiles(base, test, thresholdOptionsOf(options));
  const { function: text, similarityCutoff = 0, valueCutoff } = options;
  const isListed = ({ name, isInBase, similarity, maxCount }: SampleEntryOverlap): boolean =>
    (valueCutoff !== undefined && maxCount >= valueCutoff) ||
    (isInBase &&
      (similarity < similarityCutoff / 1_000_000 || (text !== undefined && text !== "" && name.includes(text))));
  return { ...overlap, entries: overlap.entries.filter(isListed) };
}
