import { isSamePlace } from "@profkit/profiles/files";
import { mergeFiles } from "@profkit/profiles/node";
import { Command } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";
import { optionGroup, refuseGiven } from "../arguments/option-groups.js";
import { examples } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions } from "../correlation/options.js";
import { UsageError } from "../failure.js";
import { addHeapMergeOptions } from "../heap/merge-options.js";
import { addCounterMergeOptions } from "../instrumentation/merge-options.js";
import { runJob } from "../job.js";
import { type MergeFlags, mergeInputsOf, mergeOptionsOf } from "../merge/job-options.js";
import { addCommonOptions, addSafetyOptions } from "../merge/options.js";
import { addSampleMergeOptions } from "../samples/options.js";
import { addWatchOptions, type WatchOptions } from "../watch/options.js";

export const command = new Command()
  .usage("[options] INPUT...\n       profkit merge [options] --watch FOLDER [--delete] -o FILE [-- COMMAND...]")
  .argument("[inputs...]", "profiles, or folders, zip or tar archives of them; - is standard input")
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
  "dump-input-file-list": "--report lists the inputs, with their weights and what became of them",
  debuginfod: "nothing is fetched; pass --debug-file-directory",
});

async function merge(operands: string[], flags: MergeFlags & WatchOptions): Promise<void> {
  const { watch: folder } = flags;
  if (flags.sample) refuseGiven(command, instrumentationGroups, "does not apply to sample profiles");
  else refuseGiven(command, [sampleGroup], "needs --sample");
  if (flags.shard !== undefined && flags.report === undefined) throw new UsageError("--shard needs --report");
  if (flags.markdown !== undefined) checkMarkdownPlace(flags.markdown, flags);
  if (folder === undefined) {
    if (flags.delete) throw new UsageError("--delete needs --watch");
    const inputs = mergeInputsOf(operands, flags);
    await runJob(flags, (options) => mergeFiles(inputs, mergeOptionsOf(options)));
    return;
  }
  if (operands.length !== countWordsAfterDashes()) {
    throw new UsageError("--watch takes no inputs; put its command after --");
  }
  await (await import("../watch/run.js")).runWatch(folder, operands, flags);
}

function checkMarkdownPlace(markdown: string, { output, report }: MergeFlags): void {
  if ([output, report].some((path) => path !== undefined && isSamePlace(path, markdown))) {
    throw new UsageError("--markdown needs a place of its own");
  }
}

function countWordsAfterDashes(): number {
  const { rawArgs } = command as Command & { rawArgs: string[] };
  return rawArgs.includes("--") ? rawArgs.length - rawArgs.indexOf("--") - 1 : 0;
}
