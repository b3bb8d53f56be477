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
export { profileDensity } from "./generate/density.js";
export { type ContextLimits, PLAIN_CONTEXTS, type PreInlinerOptions, type ProfileOptions } from "./generate/options.js";
export { perfFormatOf } from "./identify.js";
export { type GeneratedProfile, refineProfile } from "./make-profile.js";
export { type PerfScriptOptions, PerfScriptReader, type SampleUsage, usageOfBinary } from "./perf-script-reader.js";
export type { RecordedBinary } from "./recording/binary-set.js";
export type { RecordingKind, RecordingUsage } from "./recording/recording.js";
export type { GenerationWarning, RecordingOptions } from "./recording/source.js";
export type { UnsymbolizedOptions } from "./recording/unsymbolized.js";
export {
  type BinaryUsage,
  type GeneratedProfiles,
  type GenerateOptions,
  RecordingReader,
} from "./recording-reader.js";
export { findStaleFunctions, type StaleFunction, type Staleness } from "./stale/staleness.js";
export { readUnsymbolizedProfile } from "./unsymbolized-reader.js";
