import { isHeapProfile } from "@profkit/memprof-format";
import { Command, InvalidArgumentError, Option } from "commander";
import { type OptionGroup, optionGroup, refuseGiven, refuseOthers } from "../arguments/option-groups.js";
import { decimal, examples, formatOption, integer, percent } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions } from "../correlation/options.js";
import {
  type CompareOptions,
  type Comparison,
  compareCounters,
  compareHeaps,
  compareSamples,
  type Input,
} from "../diff/compare.js";
import { diffJson, diffLines, ratioText, totalRatioOf } from "../diff/output.js";
import { CommandError, UsageError, withFile } from "../failure.js";
import { describeKind, type FileKind, knownKindOf } from "../file-kind.js";
import { addHeapBinaryOptions, addSiteOptions } from "../heap/options.js";
import { readInput } from "../io/input.js";
import { printJson, printLines } from "../io/output.js";
import { note, printMessage } from "../terminal/messages.js";

interface DiffOptions extends CompareOptions {
  readonly minSimilarity?: number;
  readonly minTotalRatio?: number;
  readonly limit: number;
  readonly format: "text" | "json";
  readonly memory?: true;
}

export const command: Command = new Command()
  .argument("<old>", "an instrumentation, heap or sample profile")
  .argument("<new>", "a profile of the same kind")
  .option("--min-similarity <share>", "exit with 1 below this, such as 90% or 0.9", share)
  .option("--min-total-ratio <ratio>", "exit with 1 if the new total over the old is less, such as 0.5", ratio)
  .addOption(formatOption("text", "json"))
  .addHelpText(
    "after",
    examples(
      "profkit diff old.profdata new.profdata --min-similarity 90% --min-total-ratio 0.5",
      "profkit diff old.memprofraw new.memprofraw --profiled-binary old/app --profiled-binary new/app",
    ),
  )
  .action(diff);

const textGroup = optionGroup(command, "Text", () =>
  command.option("-n, --limit <count>", "how many of each change to list; 0 lists all", integer(), 10),
);
const groups = {
  counters: optionGroup(command, "Instrumentation profiles", () =>
    addCorrelationOptions(command.option("--cs", "compare the context-sensitive records of IR profiles")),
  ),
  heap: optionGroup(command, "Heap profiles", () =>
    addSiteOptions(addHeapBinaryOptions(command))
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

async function diff(oldPath: string, newPath: string, options: DiffOptions): Promise<void> {
  if (oldPath === "-" && newPath === "-") throw new UsageError("only one profile can come from standard input");
  if (options.format === "json") refuseGiven(command, [textGroup], "does not apply to JSON, which lists every change");
  const [older, newer] = [oldPath, newPath].map((path) => ({ path, bytes: readInput(path) }));
  const comparison = await compare([older, newer], options);
  if (options.format === "json") printJson(diffJson(comparison));
  else printLines(diffLines(comparison, options.limit));
  for (const failure of gateFailures(comparison, options)) {
    printMessage("error", failure);
    process.exitCode = 1;
  }
}

async function compare(inputs: readonly [Input, Input], options: DiffOptions): Promise<Comparison> {
  const allowOnly = (what: string, ...allowed: OptionGroup[]): void =>
    refuseOthers(command, Object.values(groups), allowed, what);
  const kind = commonKind(inputs, options);
  if (kind === "sample") {
    allowOnly("sample profiles");
    return compareSamples(inputs);
  }
  if (kind === "heap") {
    allowOnly("heap profiles", groups.heap, groups.search);
    return compareHeaps(inputs, options);
  }
  allowOnly("instrumentation profiles", groups.counters, groups.search);
  if (inputs.some(({ bytes }) => isHeapProfile(bytes)))
    note("only the counters are compared; --memory compares heap data");
  return compareCounters(inputs, options);
}

function commonKind(inputs: readonly Input[], { memory }: DiffOptions): FileKind {
  const kinds = inputs.map(({ path, bytes }) =>
    memory && isHeapProfile(bytes) ? "heap" : withFile(path, () => knownKindOf(bytes)),
  );
  if (kinds[0] === kinds[1] && kinds[0] !== "binary") return kinds[0];
  const [older, newer] = inputs.map(({ path }, index) => `${path} is ${describeKind(kinds[index])}`);
  throw new CommandError(`${older}, and ${newer}`, {
    remedy: kinds.includes("binary")
      ? "Pass two profiles. `profkit probes stale` compares a binary's probes with a profile or another binary."
      : `Pass two profiles of one kind.${inputs.every(({ bytes }) => isHeapProfile(bytes)) ? " --memory compares their heap data." : ""}`,
  });
}

function* gateFailures(comparison: Comparison, { minSimilarity, minTotalRatio }: DiffOptions): Generator<string> {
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
