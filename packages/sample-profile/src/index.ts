export {
  type BodySample,
  type CallTarget,
  type ChecksumConflict,
  type ContextFrame,
  contextText,
  diffSampleProfiles,
  type FunctionSamples,
  findHotFunctions,
  type HotFunction,
  hottestFirst,
  hottestTargetsFirst,
  type InlineeSamples,
  isSampleProfile,
  locationText,
  readSampleProfile,
  readSampleSections,
  renameSamples,
  SAMPLE_ATTRIBUTES,
  type SampleAddOptions,
  type SampleFormat,
  type SampleLocation,
  type SampleMergeOutcome,
  SampleMerger,
  type SampleProfile,
  type SampleProfileTraits,
  type SampleReadOptions,
  type SampleSection,
  type SampleSummary,
  type Samples,
  type SampleWarning,
  type SampleWriteOptions,
  sampleFormatOf,
  sampleVersionOf,
  summarizeSamples,
  writeSampleProfile,
} from "@profkit/sample-format";
export { needsX86Decoder } from "./binary/code.js";
export type { Instruction, InstructionFlow, X86Decoder } from "./binary/instructions.js";
export { openProfiledBinary, type ProfiledBinary, type ProfiledBinaryOptions } from "./binary/profiled-binary.js";
export { type PerfScriptOptions, PerfScriptReader, type SampleUsage } from "./generate/perf-script-reader.js";
export type { GeneratedProfile } from "./generate/symbolize.js";
export { readUnsymbolizedProfile, type UnsymbolizedOptions } from "./generate/unsymbolized.js";
export { perfFormatOf } from "./identify.js";
export { findStaleFunctions, type StaleFunction, type Staleness } from "./stale/staleness.js";
