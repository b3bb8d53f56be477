export { isPerfData } from "./header.js";
export type {
  PerfDataOptions,
  PerfEvent,
  PerfFile,
  PerfFileOptions,
  PerfRecording,
  PerfSamples,
  PerfWarningCode,
} from "./model.js";
export { PerfDataReader, readPerfData } from "./read.js";
