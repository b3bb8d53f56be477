import { type Comparison, commonKind, type DiffOptions, diff } from "@profkit/profiles";
import type { HeapGrowth } from "@profkit/profiles/heap";
import { diffIndexedFiles, readProfileAt } from "@profkit/profiles/node";
import { Command, InvalidArgumentError, Option } from "commander";
import { type OptionGroup, optionGroup, refuseGiven, refuseOthers } from "../arguments/option-groups.js";
import { decimal, examples, formatOption, integer, percent } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions } from "../correlation/options.js";
import { diffJson, diffLines, diffMarkdown, ratioText, totalRatioOf } from "../diff/output.js";
import { UsageError } from "../failure.js";
import { checkGateFits, type GrowthGate, growthFailure, growthGate } from "../heap/growth-gate.js";
import { growthJson, growthLines, growthMarkdown } from "../heap/growth-output.js";
import { addHeapBinaryOptions, addSiteOptions } from "../heap/options.js";
import { addVerdictOptions, contextOptionsOf, type ThresholdOptions } from "../heap/thresholds.js";
import { printJson, printLines } from "../io/output.js";
import { type JobContext, type JobFlags, runJob } from "../job.js";
import { includeOption } from "../merge/options.js";
import { printMessage } from "../terminal/messages.js";

/** Most flags are the job's options by the same names. */
interface DiffFlags extends Omit<DiffOptions, keyof JobFlags>, JobFlags, ThresholdOptions {
  readonly maxGrowth?: GrowthGate;
  readonly minSimilarity?: number;
  readonly minTotalRatio?: number;
  readonly limit: number;
  readonly format: "text" | "json" | "markdown";
  readonly memory?: true;
}

export const command: Command = new Command()
  .argument("<old>", "an instrumentation, heap or sample profile, or a folder or archive to merge first")
  .argument("<new>", "a profile of the same kind")
  .option("--min-similarity <share>", "exit with 1 below this, such as 90% or 0.9", share)
  .option("--min-total-ratio <ratio>", "exit with 1 if the new total over the old is less, such as 0.5", ratio)
  .addOption(includeOption())
  .addOption(formatOption("text", "json", "markdown"))
  .addHelpText(
    "after",
    examples(
      "profkit diff old.profdata new.profdata --min-similarity 90% --min-total-ratio 0.5",
      "profkit diff old.memprofraw new.memprofraw --profiled-binary old/app --profiled-binary new/app --max-growth 5%",
    ),
  )
  .action(printDiff);

const textGroup = optionGroup(command, "Text and Markdown", () =>
  command.option("-n, --limit <count>", "how many of each change to list; 0 lists all", integer(), 10),
);
const groups = {
  counters: optionGroup(command, "Instrumentation profiles", () =>
    addCorrelationOptions(command.option("--cs", "compare the context-sensitive records of IR profiles")),
  ),
  heap: optionGroup(command, "Heap profiles", () =>
    addVerdictOptions(addSiteOptions(addHeapBinaryOptions(command)), "never hot")
      .option("--max-growth <limit>", "exit with 1 if the total grew by more, such as 5% or 64KiB", growthGate)
      .addOption(new Option("--by <measure>", "what to compare").choices(["bytes", "count"]).default("bytes"))
      .option("--memory", "of files with both counters and heap data, compare the heap"),
  ),
  search: optionGroup(command, SEARCH_HEADING, addSearchOptions),
};

// A bare 90 cannot be a fraction, and a bare 0.9 taken for 0.9% would make a gate that never closes.
function share(text: string): number {
  return !text.endsWith("%") && decimal(text) <= 1 ? decimal(text) : percent(text) / 100;
}

function ratio(text: string): number {
  if (!/^[\d.]+%?$/.test(text)) throw new InvalidArgumentError("It must be a number such as 0.5, or 50%.");
  return text.endsWith("%") ? decimal(text.slice(0, -1)) / 100 : decimal(text);
}

const KINDS = {
  instrumentation: [groups.counters, groups.search],
  heap: [groups.heap, groups.search],
  sample: [],
} satisfies Record<string, OptionGroup[]>;

async function printDiff(oldPath: string, newPath: string, flags: DiffFlags): Promise<void> {
  if (oldPath === "-" && newPath === "-") throw new UsageError("only one profile can come from standard input");
  const { format, ...jobFlags } = flags;
  if (format === "json") refuseGiven(command, [textGroup], "does not apply to JSON, which lists every change");
  checkGateFits(flags.maxGrowth, flags.by);
  const heapOptions = { ...contextOptionsOf(flags), everyByte: true };
  const comparison = await runJob({ ...jobFlags, ...heapOptions }, (options) => compare(oldPath, newPath, options));
  const failures = [...gateFailures(comparison, flags)];
  if (comparison.growth) printGrowth(comparison, comparison.growth, failures, flags);
  else if (format === "json") printJson(diffJson(comparison));
  else if (format === "markdown") printLines(diffMarkdown(comparison, flags.limit, failures));
  else printLines(diffLines(comparison, flags.limit));
  for (const failure of failures) {
    printMessage("error", failure);
    process.exitCode = 1;
  }
}

function printGrowth(comparison: Comparison, growth: HeapGrowth, failures: readonly string[], flags: DiffFlags): void {
  const { format, by = "bytes", limit, maxGrowth } = flags;
  const view = { growth, similarity: comparison.similarity, by, limit };
  const verdicts = failures.map((failure) => `**Failed:** ${failure}`);
  if (maxGrowth && failures.length === 0) verdicts.push(`**Passed:** the heap grew by no more than ${maxGrowth.text}`);
  if (format === "json") printJson({ ...diffJson(comparison), growth: growthJson(growth, by) });
  else printLines(format === "markdown" ? growthMarkdown(view, verdicts) : growthLines(view));
}

async function compare(
  oldPath: string,
  newPath: string,
  options: Omit<DiffFlags, "format"> & JobContext,
): Promise<Comparison> {
  const indexed = !options.memory && diffIndexedFiles(oldPath, newPath, options);
  if (indexed) {
    refuseOthers(command, Object.values(groups), KINDS.instrumentation, "instrumentation profiles");
    return indexed;
  }
  const [older, newer] = [await readProfileAt(oldPath, options), await readProfileAt(newPath, options)];
  const wanted = { kind: options.memory ? "heap" : undefined } as const;
  const kind = commonKind(older, newer, wanted);
  refuseOthers(command, Object.values(groups), KINDS[kind], `${kind} profiles`);
  return diff(older, newer, { ...options, ...wanted });
}

function* gateFailures(comparison: Comparison, flags: DiffFlags): Generator<string> {
  const { minSimilarity, minTotalRatio, maxGrowth } = flags;
  const grown = comparison.growth && maxGrowth && growthFailure(comparison.growth, maxGrowth, flags.by);
  if (grown) yield grown;
  const percentText = (fraction: number): string => `${Number((100 * fraction).toFixed(4))}%`;
  const totalRatio = totalRatioOf(comparison);
  if (minSimilarity !== undefined && comparison.similarity < minSimilarity) {
    yield `the similarity is ${percentText(comparison.similarity)}; --min-similarity asks for ${percentText(minSimilarity)}`;
  }
  if (minTotalRatio === undefined) return;
  if (totalRatio === undefined) yield "the old profile has no counts, so --min-total-ratio has nothing to go by";
  else if (totalRatio < minTotalRatio) {
    yield `the new total is ${ratioText(totalRatio)} times the old; --min-total-ratio asks for ${minTotalRatio}`;
  }
}
