export { type ChangedCoverage, type ChangedFile, coverageOfChanges } from "./changed-lines.js";
export type { Coverage } from "./coverage.js";
export {
  FALSE_FOLDED,
  HAS_COUNT,
  HAS_SEVERAL_REGIONS,
  IS_GAP,
  IS_PARTLY_RUN,
  IS_REGION_ENTRY,
  TRUE_FOLDED,
} from "./flags.js";
export { otherLines } from "./line-ranges.js";
export type {
  Branches,
  Condition,
  CoveredFunction,
  Decision,
  Exclusion,
  Expansions,
  InstantiationGroup,
  LineRange,
  Lines,
  MissedLines,
  Part,
  RangeRows,
  Segments,
  SourceFile,
  Summary,
  Tally,
  TestVector,
  ViewRows,
  Views,
  Write,
} from "./model.js";
export { type CoverageOptions, type CoveredBinary, readCoverage } from "./read.js";
export { COVERAGE_RELEASES } from "./releases.js";
export { readAllowlist } from "./sources/allowlist.js";
export { readExclusionComments } from "./sources/exclusion-comments.js";
export { firstMisfitLine } from "./sources/source-lines.js";
export { readUnifiedDiff } from "./sources/unified-diff.js";
export { type Measure, percentOf, sumSummaries } from "./summary.js";
export type { CoverageWarning, CoverageWarningCode } from "./warnings.js";
export { type AnnotationOptions, SourceAnnotator } from "./writers/annotated-source.js";
export { type CoberturaOptions, writeCobertura } from "./writers/cobertura.js";
export { type ExportOptions, type JsonOptions, writeJson } from "./writers/json.js";
export { type LcovOptions, writeLcov } from "./writers/lcov.js";
export { changedLinesTable, type MissedLinesOptions, missedLinesText } from "./writers/line-lists.js";
export { type MarkdownOptions, markdownSummary } from "./writers/markdown.js";
export { fileTable, functionTables, type TableOptions } from "./writers/table.js";
