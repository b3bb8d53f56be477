import { type ContextOptions, verdictRuleOf } from "@profkit/memprof-format";
import { type Command, Option } from "commander";
import { decimal, exclusionPattern, llvmOption } from "../arguments/values.js";
import type { SearchOptions } from "../binaries/options.js";
import { profiledBinaryOption } from "./merge-options.js";

/** The options that say where a heap profile's binaries are, as commander parses them. */
export interface HeapBinaryOptions extends SearchOptions {
  readonly profiledBinary?: readonly string[];
  readonly llvm?: number;
}

/** The options that {@link addThresholdOptions} adds, as commander parses them. */
export interface ThresholdOptions {
  readonly coldLifetime?: number;
  readonly coldDensity?: number;
  readonly hotDensity?: number;
  readonly shortLifetime?: number;
  readonly llvm?: number;
}

/** Adds `--profiled-binary` and `--llvm`. */
export function addHeapBinaryOptions(command: Command): Command {
  return command
    .addOption(profiledBinaryOption())
    .addOption(llvmOption("the release whose rules for names and hints apply"));
}

/** Adds `--skip` and `--keep-std`. */
export function addSkipOptions(command: Command): Command {
  return command
    .option("--skip <pattern>", "charge the caller for functions whose name or file matches", exclusionPattern)
    .option("--keep-std", "list lines of the C++ standard library, in place of the lines that call it");
}

/** Adds `--group`, and the options that skip frames. */
export function addSiteOptions(command: Command): Command {
  const group = new Option("--group <unit>", "a source line, the call that clang hints, or a whole call stack");
  return addSkipOptions(command.addOption(group.choices(["line", "call", "context"]).default("line")));
}

/** Adds the thresholds behind cold and hot. */
export function addVerdictOptions(command: Command, hotByDefault: string): Command {
  const { coldLifetimeSeconds, coldDensity } = verdictRuleOf();
  return command
    .option("--cold-lifetime <seconds>", `cold needs this mean lifetime (default: ${coldLifetimeSeconds})`, decimal)
    .option("--cold-density <rate>", `cold needs fewer accesses a byte and second (default: ${coldDensity})`, decimal)
    .option("--hot-density <rate>", `hot needs more accesses a byte and second (default: ${hotByDefault})`, decimal);
}

/** Adds those, and the threshold behind short-lived. */
export function addThresholdOptions(command: Command): Command {
  const meaning = "churn is what dies sooner, on average (default: 10)";
  return addVerdictOptions(command, "never hot").option("--short-lifetime <milliseconds>", meaning, decimal);
}

/** The thresholds as `listContexts` takes them. */
export function contextOptionsOf(options: ThresholdOptions): ContextOptions {
  return {
    coldLifetimeSeconds: options.coldLifetime,
    coldDensity: options.coldDensity,
    hotDensity: options.hotDensity,
    shortLifetimeMilliseconds: options.shortLifetime,
    llvmRelease: options.llvm,
  };
}
