export { frameName, framePlace } from "./frame-text.js";
export { MEASURES, measureOf, type RankingOptions, rankSites, skipTest } from "./ranking.js";
