import type { Command } from "commander";
import { decimal } from "../arguments/values.js";
import type { CorrelationOptions } from "../correlation/options.js";
import {
  addHeapBinaryOptions,
  addSkipOptions,
  type HeapBinaryOptions,
  type ThresholdOptions,
} from "../heap/options.js";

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
  addHeapBinaryOptions(command)
    .option("--memory", "of a file with both counters and heap data, show the heap")
    .option("--cold-lifetime <seconds>", "cold needs this mean lifetime (default: 200)", decimal)
    .option("--cold-density <rate>", "cold needs fewer accesses a byte and second (default: 0.05)", decimal)
    .option("--hot-density <rate>", "hot needs more accesses a byte and second (default: 1000)", decimal);
  addSkipOptions(command);
}
