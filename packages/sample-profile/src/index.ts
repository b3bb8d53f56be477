export {
  isSampleProfile,
  readSampleProfile,
  type SampleFormat,
  type SampleWriteOptions,
  sampleFormatOf,
  writeSampleProfile,
} from "./formats/any-form.js";
export { readSampleSections, type SampleSection } from "./formats/layout.js";
export { type ChecksumConflict, type SampleMergeOutcome, SampleMerger } from "./merger.js";
export {
  type BodySample,
  type CallTarget,
  type ContextFrame,
  contextText,
  type FunctionSamples,
  type InlineeSamples,
  locationText,
  type SampleLocation,
  type SampleProfile,
  type SampleProfileTraits,
  type Samples,
} from "./model.js";
export { hottestFirst, hottestTargetsFirst } from "./order.js";
export { type SampleSummary, summarizeSamples } from "./summary.js";
