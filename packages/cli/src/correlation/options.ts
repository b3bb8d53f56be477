import { type Command, Option } from "commander";
import { integer, repeated } from "../arguments/values.js";
import type { SearchOptions } from "../binaries/options.js";
import { DEFAULT_MAX_WARNINGS } from "../terminal/diagnostics.js";

/** The options that name the binaries of counter-only profiles. */
export interface CorrelationOptions extends SearchOptions {
  readonly debugInfo?: readonly string[];
  readonly binaryFile?: readonly string[];
  readonly correlate?: "debug-info" | "binary";
  readonly maxDebugInfoCorrelationWarnings?: number;
}

export function addCorrelationOptions(command: Command): void {
  command
    .option("--debug-info <binary>", "a binary built with -profile-correlate=debug-info (repeatable)", repeated)
    .option("--binary-file <binary>", "a binary built with -profile-correlate=binary (repeatable)", repeated)
    .addOption(
      new Option("--correlate <method>", "find binaries by build id, and read them this way").choices([
        "debug-info",
        "binary",
      ]),
    )
    .option(
      "--max-debug-info-correlation-warnings <count>",
      `how many faulty functions to name; 0 is all (default: ${DEFAULT_MAX_WARNINGS})`,
      integer(),
    );
}

export function wantsCorrelation(options: CorrelationOptions): boolean {
  return (options.debugInfo ?? options.binaryFile ?? options.correlate) !== undefined;
}
