export { type FailedGate, failedGates, type GatedMeasure } from "./node/gates.js";
export { type CoverageReport, type LoadCoverageOptions, loadCoverage } from "./node/report.js";
