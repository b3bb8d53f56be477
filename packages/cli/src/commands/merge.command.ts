import { Command } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";
import { optionGroup, refuseGiven } from "../arguments/option-groups.js";
import { examples } from "../arguments/values.js";
import { addCorrelationOptions } from "../correlation/options.js";
import { addHeapMergeOptions } from "../heap/merge-options.js";
import type { InstrMergeOptions } from "../instrumentation/accumulator.js";
import { addCounterMergeOptions } from "../instrumentation/merge-options.js";
import { addCommonOptions, addSafetyOptions } from "../merge/options.js";
import { runMerge } from "../merge/run.js";
import { addSampleMergeOptions } from "../samples/options.js";

export const command = new Command()
  .argument("[inputs...]", "profiles, or folders of them; - is standard input")
  .addHelpText(
    "after",
    examples("profkit merge -o app.profdata *.profraw", "profkit merge --sparse --llvm 19 -f list.txt -o app.profdata"),
  )
  .action(async (operands: string[], options: InstrMergeOptions) => {
    if (options.sample) refuseGiven(command, instrumentationGroups, "does not apply to sample profiles");
    else refuseGiven(command, [sampleGroup], "needs --sample");
    await runMerge(operands, options);
  });

addCommonOptions(command);
optionGroup(command, "Bad inputs", addSafetyOptions);
const instrumentationGroups = [
  optionGroup(command, "Instrumentation profiles", addCounterMergeOptions),
  optionGroup(command, "Counter-only profiles", addCorrelationOptions),
  optionGroup(command, "Heap profiles", addHeapMergeOptions),
];
const sampleGroup = optionGroup(command, "Sample profiles", addSampleMergeOptions);

refuseOptions(command, {
  gcc: "GCC's format is not written",
  debuginfod: "nothing is fetched; pass --debug-file-directory",
  "supplement-instr-with-sample zero-counter-threshold suppl-min-size-threshold instr-prof-cold-threshold":
    "merge with profkit, then supplement the result with llvm-profdata",
});
