export { type CorrelationBinary, type CorrelatorOptions, createCorrelator } from "./correlator.js";
export {
  type DebugInfoFunction,
  type DebugInfoMetadata,
  type DebugInfoOptions,
  readDebugInfoMetadata,
} from "./debug-info.js";
export { type Instrumentation, instrumentationOf } from "./instrumentation.js";
export { writeMetadataYaml } from "./metadata-yaml.js";
export type { LoadedLibrary } from "./pairing.js";
export { type CorrelationMethod, hasCorrelationSections } from "./profile-sections.js";
export type { CorrelationWarning } from "./warnings.js";
