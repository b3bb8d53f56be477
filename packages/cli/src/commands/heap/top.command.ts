import { type AllocationContext, listContexts, sumTotals, verdictRuleOf } from "@profkit/memprof-format";
import { withInput } from "@profkit/primitives";
import { MEASURES, type RankingOptions, rankSites } from "@profkit/profiles/heap";
import { Command, Option } from "commander";
import { examples, formatOption, integer } from "../../arguments/values.js";
import { addSearchOptions } from "../../binaries/options.js";
import { CommandError, UsageError } from "../../failure.js";
import { loadHeapProfile } from "../../heap/load.js";
import { addHeapBinaryOptions, addSiteOptions, type HeapBinaryOptions } from "../../heap/options.js";
import { addThresholdOptions, contextOptionsOf, type ThresholdOptions } from "../../heap/thresholds.js";
import { topJson, topLines } from "../../heap/top-output.js";
import { printJson, printLines } from "../../io/output.js";
import { note } from "../../terminal/messages.js";

interface TopOptions extends HeapBinaryOptions, ThresholdOptions, RankingOptions {
  readonly limit: number;
  readonly instances?: true;
  readonly format: "text" | "json";
}

const FULL_SCHEMA_REMEDY = "Use the raw profile, or merge it again with --memprof-full-schema.";

export const command: Command = new Command()
  .argument("<profiles...>", "raw, indexed or YAML heap profiles, or folders of them, to add up")
  .addOption(new Option("--by <measure>", "what to rank by").choices(Object.keys(MEASURES)).default("bytes"))
  .option("-n, --limit <count>", "how many to list; 0 lists all", integer(), 20)
  .option("--instances", "under each line, list its template instances and columns");
addThresholdOptions(addHeapBinaryOptions(addSearchOptions(addSiteOptions(command))))
  .addOption(formatOption("text", "json"))
  .addHelpText(
    "after",
    examples(
      "profkit heap top memprof.profraw.1234 --profiled-binary app",
      "profkit heap top heap.profdata --profiled-binary app --by cold --cold-lifetime 5 --group context",
    ),
  )
  .action(printTop);

async function printTop(paths: string[], options: TopOptions): Promise<void> {
  const { by, group, limit } = options;
  if (options.instances && group !== "line") throw new UsageError("--instances applies to --group line");
  const { profile } = await loadHeapProfile(paths, options);
  const path = paths.join(", ");
  const contexts = withInput(path, () => listContexts(profile, contextOptionsOf(options)));
  const totals = sumTotals(contexts);
  if (by === "untouched" && totals.untouchedBytes === undefined) {
    throw new CommandError(`${path}: holds no access counts`, { remedy: FULL_SCHEMA_REMEDY });
  }
  if (!options.profiledBinary && profile.frames.source.includes(undefined)) {
    note("the profile holds hashes in place of names", "--profiled-binary gives names, files and lines.");
  }
  const rule = verdictRuleOf(contextOptionsOf(options));
  if (rule.fields.every((field) => field in profile.contexts.fields)) {
    noteShortRun(contexts, rule.coldLifetimeSeconds);
  } else if (rule.byDensity) {
    note("the profile holds no access densities, so nothing is cold or hot", "Profile with clang 16 or later.");
  } else {
    note(`the profile lacks the fields that LLVM ${options.llvm} goes by, so nothing is cold`, FULL_SCHEMA_REMEDY);
  }
  const ranked = rankSites(contexts, options);
  const sites = limit > 0 ? ranked.slice(0, limit) : ranked;
  const top = { by, group, totals, contextCount: contexts.length, siteCount: ranked.length, sites };
  if (options.format === "json") printJson(topJson(top));
  else printLines(topLines(top, options.instances));
}

function noteShortRun(contexts: readonly AllocationContext[], coldSeconds: number): void {
  const longest = contexts.reduce(
    (most, { totals }) =>
      Math.max(most, Number(totals.lifetimeMilliseconds) / Math.max(Number(totals.allocations), 1) / 1000),
    0,
  );
  if (contexts.length === 0 || longest >= coldSeconds) return;
  note(
    `the run was too short for anything to be cold: that takes a mean lifetime of ${coldSeconds} s, and the longest is ${longest.toFixed(1)} s`,
    "Profile a longer run, or lower --cold-lifetime here and -mllvm -memprof-ave-lifetime-cold-threshold in clang.",
  );
}
