export { diffSampleProfiles } from "./diff.js";
export { readSampleSections, type SampleSection } from "./formats/layout.js";
export type { SampleFormat, SampleReadOptions, SampleWriteOptions } from "./formats/options.js";
export { isSampleProfile, readSampleProfile, sampleFormatOf } from "./formats/read.js";
export { writeSampleProfile } from "./formats/write.js";
export {
  type ChecksumConflict,
  type SampleAddOptions,
  type SampleFileOutcome,
  type SampleMergeOutcome,
  SampleMerger,
} from "./merger.js";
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
  overlapSampleProfiles,
  type SampleEntryOverlap,
  type SampleOverlap,
  type SharedCounts,
  type SharedSamples,
} from "./overlap.js";
export { MAX_INLINE_DEPTH } from "./rows/constants.js";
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
