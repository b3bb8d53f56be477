// What @profkit/coverage shares with this package. It may change in any release.

export { reportBadRecord } from "./bad-record.js";
export {
  BAD_DECISION,
  BRANCH,
  CODE,
  CONDITION,
  DECISION,
  EXPANSION,
  MAX_LINE,
  PART_BYTES,
  REGION_BYTES,
} from "./constants.js";
export { type StoredRegion, storedRegions } from "./layout.js";
export { functionNameAt, recordPlaceAt } from "./mapping.js";
export { cleanPath, isAbsolutePath } from "./paths.js";
