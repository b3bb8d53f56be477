export type { CoverageSiteOptions } from "./options.js";
export type { SiteFile } from "./shards.js";
export { coverageSite } from "./site.js";
