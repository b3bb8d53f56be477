export { needsX86Decoder } from "./binary/code.js";
export type { Instruction, InstructionFlow, X86Decoder } from "./binary/instructions.js";
export { openProfiledBinary, type ProfiledBinary, type ProfiledBinaryOptions } from "./binary/profiled-binary.js";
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
export { type PerfScriptOptions, PerfScriptReader, type SampleUsage } from "./generate/perf-script-reader.js";
export type { GeneratedProfile } from "./generate/symbolize.js";
export { readUnsymbolizedProfile, type UnsymbolizedOptions } from "./generate/unsymbolized.js";
export { perfFormatOf, sampleVersionOf } from "./identify.js";
export { type ChecksumConflict, type SampleAddOptions, type SampleMergeOutcome, SampleMerger } from "./merger.js";
export {
  type BodySample,
  type CallTarget,
  type ContextFrame,
  contextText,
  type FunctionSamples,
  type InlineeSamples,
  locationText,
  SAMPLE_ATTRIBUTES,
  type SampleLocation,
  type SampleProfile,
  type SampleProfileTraits,
  type Samples,
} from "./model.js";
export { renameSamples } from "./names.js";
export { hottestFirst, hottestTargetsFirst } from "./order.js";
export { findStaleFunctions, type StaleFunction, type Staleness } from "./stale/staleness.js";
export { findHotFunctions, type HotFunction, type SampleSummary, summarizeSamples } from "./summary.js";
export type { SampleWarning } from "./warnings.js";
