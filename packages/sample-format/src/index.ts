export { diffSampleProfiles } from "./diff.js";
export {
  isSampleProfile,
  readSampleProfile,
  type SampleFormat,
  type SampleReadOptions,
  type SampleWriteOptions,
  sampleFormatOf,
  writeSampleProfile,
} from "./formats/any-form.js";
export { readSampleSections, type SampleSection } from "./formats/layout.js";
export { type ChecksumConflict, type SampleAddOptions, type SampleMergeOutcome, SampleMerger } from "./merger.js";
export type { VtableCount } from "./model.js";
export {
  type BodySample,
  type CallTarget,
  type ContextFrame,
  contextText,
  emptyProfile,
  type FunctionSamples,
  type InlineeSamples,
  locationText,
  MAX_INLINE_DEPTH,
  NO_TARGETS,
  newFunction,
  newInlinee,
  SAMPLE_ATTRIBUTES,
  type SampleLocation,
  type SampleProfile,
  type SampleProfileTraits,
  type Samples,
} from "./model.js";
export { distinctNames, hasUniqueSuffix, renameSamples } from "./names.js";
export { normalizeFunctions } from "./normalize.js";
export { compareText, hottestFirst, hottestTargetsFirst } from "./order.js";
export {
  countThresholds,
  entryCountOf,
  findHotFunctions,
  type HotFunction,
  type SampleSummary,
  summarizeSamples,
  type ThresholdOptions,
} from "./summary.js";
export { type ColdContextOptions, trimColdContexts } from "./transform/cold-contexts.js";
export { maskDiscriminators } from "./transform/discriminators.js";
export type { TransformOptions } from "./transform/entry-sums.js";
export { flattenSamples } from "./transform/flatten.js";
export { type NestOptions, nestContexts } from "./transform/nest.js";
export { sampleVersionOf } from "./version.js";
export type { SampleWarning } from "./warnings.js";
