export type { CompareOptions } from "./compare/comparable.js";
export { type ChangeGroup, diffInGroups, diffProfiles, type GroupedDiff } from "./compare/diff.js";
export { unsharedRows } from "./compare/matching.js";
export {
  type FunctionOverlap,
  type Overlap,
  type OverlapMeasure,
  type OverlapOptions,
  overlapProfiles,
  type ProfileOverlap,
  type ProgramOverlap,
} from "./compare/overlap.js";
export type { TargetOptions } from "./conversion.js";
export { pseudoCountOf } from "./counts.js";
export { type ProfileFlags, profileKindOf } from "./flags.js";
export {
  type FunctionRecord,
  type FunctionTable,
  functionAt,
  functionsOf,
  type ValueSite,
  type ValueTable,
} from "./function-table.js";
export { profileVersionOf } from "./identify.js";
export { type IndexedProfile, openIndexedProfile, summarizeIndexedProfile } from "./indexed/reader.js";
export { type IndexedWriteOptions, streamIndexedProfile, writeIndexedProfile } from "./indexed/writer.js";
export { type FunctionLayout, nameAt } from "./layout.js";
export { type ListOptions, listFunctions } from "./listing.js";
export { type AddOptions, type MergeOptions, ProfileMerger } from "./merge/merger.js";
export { type FunctionOrder, type OrderedFunction, type OrderOptions, orderFunctions } from "./order/order.js";
export type { ProfileOrigin } from "./origin.js";
export type { InstrProfile, TemporalTrace } from "./profile.js";
export { type BinaryRecords, type RecordSections, readBinaryRecords } from "./raw/binary-records.js";
export {
  type CorrelatedColumns,
  type CorrelatedFunction,
  type CorrelationSections,
  type Correlator,
  correlatedColumnsOf,
  readCorrelationSections,
} from "./raw/correlation.js";
export type { RawHeader } from "./raw/header.js";
export {
  type ProfileFormat,
  profileFormatOf,
  type ReadOptions,
  readProfile,
  readRawHeaders,
} from "./read.js";
export { isContextSensitiveHash, type ProfileSummary, type SummaryOptions, summarizeProfile } from "./summary.js";
export { targetNamer } from "./target-names.js";
export { type TextWriteOptions, writeTextProfile } from "./text/writer.js";
export { filterFunctions, recordsOfRun, renameFunctions, sparseProfile } from "./transform.js";
export { defaultIndexedVersion } from "./version-choice.js";
export { RELEASE_VERSIONS, type ReleaseVersions } from "./versions.js";
export type { ProfileWarning, ProfileWarningCode, WarningOptions } from "./warnings.js";
