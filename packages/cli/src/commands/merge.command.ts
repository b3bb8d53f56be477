import { Command } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";
import { optionGroup, refuseGiven } from "../arguments/option-groups.js";
import { examples } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions } from "../correlation/options.js";
import { UsageError } from "../failure.js";
import { addHeapMergeOptions } from "../heap/merge-options.js";
import type { InstrMergeOptions } from "../instrumentation/accumulator.js";
import { addCounterMergeOptions, PREVIOUS_RELEASE } from "../instrumentation/merge-options.js";
import { checkPlaces } from "../io/output-checks.js";
import { addCommonOptions, addSafetyOptions } from "../merge/options.js";
import { runMerge } from "../merge/run.js";
import { addSampleMergeOptions, type SampleMergeOptions } from "../samples/options.js";
import { addWatchOptions, type WatchOptions } from "../watch/options.js";

export const command = new Command()
  .usage("[options] INPUT...\n       profkit merge [options] --watch FOLDER [--delete] -o FILE [-- COMMAND...]")
  .argument("[inputs...]", "profiles, or folders of them; - is standard input")
  .addHelpText(
    "after",
    examples(
      "profkit merge -o app.profdata *.profraw",
      "profkit merge --sparse --llvm 19 -f list.txt -o app.profdata",
      "profkit merge --watch profiles --delete -o app.profdata -- ctest -j 8",
    ),
  )
  .action(merge);

addCommonOptions(command);
optionGroup(command, "Bad inputs", addSafetyOptions);
const instrumentationGroups = [
  optionGroup(command, "Instrumentation profiles", addCounterMergeOptions),
  optionGroup(command, "Counter-only profiles", addCorrelationOptions),
  optionGroup(command, "Heap profiles", addHeapMergeOptions),
  optionGroup(command, SEARCH_HEADING, addSearchOptions),
  optionGroup(command, "While tests run", addWatchOptions),
];
const sampleGroup = optionGroup(command, "Sample profiles", addSampleMergeOptions);

refuseOptions(command, {
  gcc: "GCC's format is not written",
  "dump-input-file-list": "--report lists the inputs, with their weights and fates",
  debuginfod: "nothing is fetched; pass --debug-file-directory",
  "supplement-instr-with-sample zero-counter-threshold suppl-min-size-threshold instr-prof-cold-threshold":
    "merge with profkit, then supplement the result with llvm-profdata",
});

async function merge(operands: string[], given: InstrMergeOptions & SampleMergeOptions & WatchOptions): Promise<void> {
  const options = given.writePrevVersion ? { ...given, llvm: PREVIOUS_RELEASE } : given;
  if (options.sample) refuseGiven(command, instrumentationGroups, "does not apply to sample profiles");
  else refuseGiven(command, [sampleGroup], "needs --sample");
  const { inputFiles, remappingFile, debugInfo, binaryFile, profiledBinary, profSymList } = options;
  checkPlaces(options, [inputFiles, remappingFile, debugInfo, binaryFile, profiledBinary, profSymList]);
  if (options.watch === undefined) {
    if (options.delete) throw new UsageError("--delete needs --watch");
    await runMerge(operands, options);
    return;
  }
  if (operands.length !== countWordsAfterDashes()) {
    throw new UsageError("--watch takes no inputs; put its command after --");
  }
  await (await import("../watch/run.js")).runWatch(options.watch, operands, options);
}

function countWordsAfterDashes(): number {
  const { rawArgs } = command as Command & { rawArgs: string[] };
  return rawArgs.includes("--") ? rawArgs.length - rawArgs.indexOf("--") - 1 : 0;
}
