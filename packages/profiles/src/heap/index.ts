export {
  type AllocationSite,
  type ContextOptions,
  type HeapTotals,
  type SitePair,
  sumHistograms,
  verdictRuleOf,
} from "@profkit/memprof-format";
export type { HeapGrowth } from "../job/comparison.js";
export { heapGrowth } from "./diff.js";
export { frameName, framePlace, sitePlace } from "./frame-text.js";
export { exceedsLimit, type GrowthLimit } from "./growth-limit.js";
export { MEASURES, measureOf, type RankingOptions, rankSites, skipTest } from "./ranking.js";
