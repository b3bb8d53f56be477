import { type ContextOptions, verdictRuleOf } from "@profkit/profiles/heap";
import type { Command } from "commander";
import { decimal } from "../arguments/values.js";

/** The options that {@link addThresholdOptions} adds, as commander parses them. */
export interface ThresholdOptions {
  readonly coldLifetime?: number;
  readonly coldDensity?: number;
  readonly hotDensity?: number;
  readonly shortLifetime?: number;
  readonly llvm?: number;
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
