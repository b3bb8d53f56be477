import type { Command } from "commander";
import { repeated } from "../arguments/values.js";

/** The options that name the binaries of counter-only profiles. Every command loads this file, so it stays light. */
export interface CorrelationOptions {
  readonly debugInfo?: readonly string[];
  readonly binaryFile?: readonly string[];
}

export function addCorrelationOptions(command: Command): void {
  command
    .option("--debug-info <binary>", "a binary whose debug info describes counter-only profiles", repeated)
    .option("--binary-file <binary>", "a binary whose sections describe counter-only profiles", repeated);
}

export function wantsCorrelation(options: CorrelationOptions): boolean {
  return options.debugInfo !== undefined || options.binaryFile !== undefined;
}
