export type { BadRecordOptions } from "./bad-record.js";
export { type Counter, type MappedFunction, type MappedRegion, mappedFunctionsOf } from "./functions.js";
export { type CoverageMapping, type MappingOptions, type RecordColumns, readCoverageMapping } from "./mapping.js";
export { hasFunctionNames, type MappingSections, mappingSectionsOf, mappingVersionOf } from "./sections.js";
