import type { Command } from "commander";
import type { CorrelationOptions } from "../correlation/options.js";
import { addHeapBinaryOptions, addSkipOptions, type HeapBinaryOptions } from "../heap/options.js";
import { addVerdictOptions, type ThresholdOptions } from "../heap/thresholds.js";

export interface ReportOptions extends CorrelationOptions, HeapBinaryOptions, ThresholdOptions {
  readonly output: string;
  readonly title?: string;
  readonly maxFunctions?: number;
  readonly showcs?: true;
  readonly memory?: true;
  readonly skip?: RegExp;
  readonly keepStd?: true;
}

export function addHeapPageOptions(command: Command): void {
  addHeapBinaryOptions(command).option("--memory", "of a file with both counters and heap data, show the heap");
  addSkipOptions(addVerdictOptions(command, "1000"));
}
