export { check } from "./check.js";
export type { CorrelationOptions } from "./counters/correlator.js";
export { type MetadataShowOptions, showMetadata } from "./counters/show-metadata.js";
export { commonKind, diff } from "./diff.js";
export { type FileKind, identify, kindsIn } from "./identify.js";
export { type InspectOptions, inspect } from "./inspect/inspect.js";
export type { BinaryFinder, BinaryInput } from "./job/binaries.js";
export type { Comparison } from "./job/comparison.js";
export type { Cause, Fit, StaleFunction } from "./job/fit.js";
export type { Inspection, NextStep } from "./job/inspection.js";
export {
  type Input,
  type JobOptions,
  type LabelledInput,
  OptionError,
  type ProfileKind,
  type Stage,
} from "./job/job.js";
export type { NamedFunction, WeightedStack } from "./job/names.js";
export type { CheckOptions, DiffOptions, LoadedProfile, LoadOptions, MergeOptions, ShowOptions } from "./kinds.js";
export { type Loaded, loadProfile, stacksOf } from "./load.js";
export { createMerge, type Merge } from "./merge.js";
export { type OrderOptions, order } from "./order.js";
export { type OverlapOptions, overlap } from "./overlap.js";
export { overlapSamples, type SampleOverlapOptions } from "./overlap-samples.js";
export { checkSampleFormat, type SampleFileOptions, sampleFile } from "./samples/write.js";
export { show } from "./show.js";
