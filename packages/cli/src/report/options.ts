import { type Command, Option } from "commander";
import type { CorrelationOptions } from "../correlation/options.js";
import { addHeapBinaryOptions, addSkipOptions, type HeapBinaryOptions } from "../heap/options.js";
import { addVerdictOptions, type ThresholdOptions } from "../heap/thresholds.js";
import type { ProbeBinaryOptions } from "../probes/open.js";

export interface ReportOptions extends CorrelationOptions, HeapBinaryOptions, ThresholdOptions, ProbeBinaryOptions {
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

export function addProbePageOptions(command: Command): void {
  command
    .option("--debug-binary <file>", "a stripped binary's debug file, if its debug link or build id does not find it")
    .addOption(new Option("--symbols <file>", "the same as --debug-binary").conflicts("debugBinary"))
    .option("--arch <name>", "which architecture of a universal file to read, such as arm64");
}
