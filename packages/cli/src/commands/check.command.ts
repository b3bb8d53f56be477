import { check, type Fit, kindsIn } from "@profkit/profiles";
import { readBuildsAt, readProfileAt } from "@profkit/profiles/node";
import { Command } from "commander";
import { type OptionGroup, optionGroup, refuseGiven, refuseOthers } from "../arguments/option-groups.js";
import { examples, formatOption, integer, percent, repeated } from "../arguments/values.js";
import { addSearchOptions } from "../binaries/options.js";
import { fitJson, fitLines, shareText, staleShareOf } from "../check/output.js";
import { addCorrelationOptions } from "../correlation/options.js";
import { profiledBinaryOption } from "../heap/merge-options.js";
import { printJson, printLines } from "../io/output.js";
import { type JobContext, type JobFlags, runJob } from "../job.js";
import { includeOption } from "../merge/options.js";
import { printMessage } from "../terminal/messages.js";
import { MARKDOWN, markdownOpening, TEXT } from "../terminal/style.js";

/** Most flags are the job's options by the same names. */
interface CheckFlags extends JobFlags {
  readonly binary: readonly string[];
  readonly maxStale?: number;
  readonly limit: number;
  readonly format: "text" | "json" | "markdown";
  readonly memory?: true;
}

export const command: Command = new Command()
  .usage("[options] PROFILE --binary BIN...")
  .argument("<profile>", "an instrumentation, heap or sample profile, or a folder or archive to merge first")
  .argument("[more...]", "after --binary, more binaries")
  .requiredOption(
    "--binary <file>",
    "the new build's program or library; for counters an instrumented one, or a raw profile from it (repeatable)",
    repeated,
  )
  .option("--max-stale <percent>", "exit with 1 if a larger share of the weight no longer applies, such as 5%", percent)
  .addOption(includeOption())
  .addOption(formatOption("text", "json", "markdown"))
  .addHelpText(
    "after",
    examples(
      "profkit check app.profdata --binary instrumented/app --max-stale 5%",
      "profkit check app.prof --binary app libcore.so --format=markdown",
    ),
  )
  .action(printFit);

addSearchOptions(command);
const textGroup = optionGroup(command, "Text and Markdown", () =>
  command.option("-n, --limit <count>", "how many functions of each status to list; 0 lists all", integer(), 10),
);
const groups = {
  instrumentation: optionGroup(command, "The old binaries of a counter-only profile", addCorrelationOptions),
  heap: optionGroup(command, "Heap profiles", () =>
    command
      .addOption(profiledBinaryOption())
      .option("--memory", "of a file with both counters and heap data, check the heap"),
  ),
  sample: [],
} satisfies Record<string, OptionGroup>;

async function printFit(path: string, more: readonly string[], flags: CheckFlags): Promise<void> {
  const { format, limit, maxStale } = flags;
  if (format === "json") refuseGiven(command, [textGroup], "does not apply to JSON, which lists every function");
  const fit = await runJob({ ...flags, binary: [...flags.binary, ...more] }, (options) => fitAt(path, options));
  const isTooStale = maxStale !== undefined && 100 * Number(fit.staleWeight) > maxStale * Number(fit.totalWeight);
  const failure = `${shareText(staleShareOf(fit))} of the ${fit.unit} are stale; --max-stale allows ${maxStale}%`;
  if (format === "json") printJson(fitJson(fit));
  else if (format === "text") printLines(fitLines(fit, limit, TEXT));
  else printLines([...markdownOpening("Profile fit", isTooStale ? [failure] : []), ...fitLines(fit, limit, MARKDOWN)]);
  if (!isTooStale) return;
  printMessage("error", failure);
  process.exitCode = 1;
}

async function fitAt(path: string, options: CheckFlags & JobContext): Promise<Fit> {
  const wanted = { kind: options.memory ? "heap" : undefined } as const;
  const input = await readProfileAt(path, { ...options, ...wanted });
  const kind = wanted.kind ?? kindsIn(input).at(0);
  if (kind) refuseOthers(command, Object.values(groups), [groups[kind]], `${kind} profiles`);
  return check(input, { ...options, kind, binary: readBuildsAt(options.binary, options) });
}
