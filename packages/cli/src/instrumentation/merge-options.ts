import { type Command, Option } from "commander";
import { count64, decimal, integer } from "../arguments/values.js";

/** What `--write-prev-version` stands for, as in llvm-profdata 19 to 22. */
export const PREVIOUS_RELEASE = 18;

export function addCounterMergeOptions(command: Command): void {
  command
    .option("--sparse", "leave out the functions that never ran")
    .option("--keep-vtable-symbols", "store the names of vtables in the indexed form")
    .addOption(new Option("--write-prev-version", `the same as --llvm ${PREVIOUS_RELEASE}`).conflicts(["text", "llvm"]))
    .option("--temporal-profile-trace-reservoir-size <count>", "how many traces to keep (default: 100)", integer())
    .option(
      "--temporal-profile-max-trace-length <count>",
      "how many functions a trace keeps (default: 10000)",
      integer(),
    )
    .addOption(
      new Option(
        "--supplement-instr-with-sample <file>",
        "warm the cold functions that this sample profile shows to be hot",
      ).conflicts("watch"),
    )
    .option(
      "--suppl-min-size-threshold <count>",
      "supplement only functions with this many counters (default: 10)",
      integer(),
    )
    .option(
      "--zero-counter-threshold <share>",
      "mark, and do not scale, a function with more zeros (default: 0.7)",
      decimal,
    )
    .option(
      "--instr-prof-cold-threshold <count>",
      "the largest count of a cold function (default: by the summary)",
      count64,
    );
}
