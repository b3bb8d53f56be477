export {
  type AllocationContext,
  type ContextOptions,
  type HeapFrame,
  type HeapTotals,
  listContexts,
  listFrames,
  sumHistograms,
  sumTotals,
} from "./analysis/contexts.js";
export { diffHeapProfiles, type HeapDiffOptions } from "./analysis/diff.js";
export { pairSites, type SitePair, type SitePairingOptions } from "./analysis/growth.js";
export { groupByLine } from "./analysis/lines.js";
export { type AllocationSite, groupBySite, type SiteOptions } from "./analysis/sites.js";
export { type HeapSummary, summarizeHeapProfile } from "./analysis/summary.js";
export { type Verdict, type VerdictOptions, type VerdictRule, verdictRuleOf } from "./analysis/verdict.js";
export { type HeapProfileFile, type HeapReadOptions, isHeapProfile, readHeapProfile } from "./any-form.js";
export { heapVersionOf, isHeapInstrumented } from "./identify.js";
export { writeIndexedHeapProfile } from "./indexed/file-writer.js";
export { type IndexedHeapReader, isIndexedHeapProfile, openIndexedHeapProfile } from "./indexed/reader.js";
export { writeHeapSection } from "./indexed/section-writer.js";
export { type HeapWriteOptions, type HeapWritePlan, planHeapWrite } from "./indexed/write-options.js";
export { type HeapAddOptions, HeapMerger } from "./merger.js";
export type {
  ContextTable,
  DataAccessProfile,
  DataAccessRecord,
  FrameSource,
  FrameTable,
  HeapProfile,
  RecordTable,
  StackTable,
} from "./model/heap-profile.js";
export { framesOfStack } from "./model/heap-profile.js";
export type { MemInfoColumns, MemInfoField } from "./model/mem-info.js";
export {
  isRawHeapProfile,
  type RawDump,
  type RawHeapProfile,
  type RawHeapReadOptions,
  type RawSegment,
  readRawHeapProfile,
} from "./raw/reader.js";
export { type Attribution, type AttributionGap, sumAttributions } from "./symbolize/attribution.js";
export type { HeapBinary } from "./symbolize/binary-frames.js";
export {
  HeapSymbolizer,
  type HeapSymbolizerOptions,
  hasAbsoluteLines,
  type SymbolizedHeapProfile,
} from "./symbolize/symbolizer.js";
export { isHeapYaml } from "./yaml/detect.js";
export { rawPrintoutLines } from "./yaml/raw-printout.js";
export { readHeapYaml } from "./yaml/reader.js";
export { type HeapYamlOptions, heapYamlLines } from "./yaml/writer.js";
