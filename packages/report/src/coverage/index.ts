export type { CoverageSiteOptions } from "./options.js";
export { coverageSite, type SiteFile } from "./site.js";
