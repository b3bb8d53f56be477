export { expectOnlyFormatErrors, PROPERTY_RUNS, thrownBy } from "./damage.js";
export { findProgram, lacks, run } from "./programs.js";
export { scratchFolder } from "./scratch.js";
