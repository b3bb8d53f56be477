import {
  type InstrProfile,
  overlapProfiles,
  profileFormatOf,
  profileKindOf,
  readProfile,
} from "@profkit/instrprof-format";
import { Command } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";
import { optionGroup } from "../arguments/option-groups.js";
import { count64, examples, formatOption } from "../arguments/values.js";
import { addSearchOptions } from "../binaries/options.js";
import { addCorrelationOptions, type CorrelationOptions } from "../correlation/options.js";
import { CommandError, UsageError, withFile } from "../failure.js";
import { correlatorFor } from "../instrumentation/load.js";
import { overlapLines } from "../instrumentation/overlap-text.js";
import { readInput } from "../io/input.js";
import { printJson, printLines } from "../io/output.js";
import { warn } from "../terminal/messages.js";
import { withWarnings } from "../terminal/warning-summary.js";

interface OverlapCommandOptions extends CorrelationOptions {
  readonly output: string;
  readonly format: "text" | "json";
  readonly cs?: true;
  readonly function?: string;
  readonly valueCutoff?: bigint;
}

export const command: Command = new Command()
  .argument("<base>", "an instrumentation profile")
  .argument("<test>", "the one to compare with it")
  .option("-o, --output <file>", "where to write", "-")
  .option("--instr", "the profiles are instrumentation profiles (default)")
  .option("--cs", "compare the context-sensitive records in place of the plain ones")
  .option("--function <text>", "also list the functions whose name contains this")
  .option("--value-cutoff <count>", "also list the functions with a test counter of at least this", count64)
  .addOption(formatOption("text", "json"))
  .addHelpText(
    "after",
    examples("profkit overlap old.profdata new.profdata", "profkit overlap a.profraw b.profraw --function=main --json"),
  )
  .action(printOverlap);

optionGroup(command, "Counter-only profiles", () => addCorrelationOptions(addSearchOptions(command)));
refuseOptions(command, {
  "sample similarity-cutoff": "`profkit diff` compares sample profiles",
  memory: "`profkit diff` compares heap profiles",
});

async function printOverlap(basePath: string, testPath: string, options: OverlapCommandOptions): Promise<void> {
  if (basePath === "-" && testPath === "-") throw new UsageError("only one profile can come from standard input");
  const correlate = await correlatorFor(options);
  const load = async (path: string): Promise<InstrProfile> => {
    const bytes = readInput(path);
    await refuseOtherKinds(path, bytes);
    return withWarnings((onWarning) => withFile(path, () => readProfile(bytes, { correlate, onWarning })), path);
  };
  const [base, test] = [await load(basePath), await load(testPath)];
  const overlap = overlapProfiles(base, test, {
    contextSensitive: options.cs,
    nameFilter: options.function,
    valueCutoff: options.valueCutoff,
  });
  const [baseKind, testKind] = [profileKindOf(base.flags), profileKindOf(test.flags)];
  if (baseKind !== testKind && overlap.counters.baseTotal > 0n && overlap.counters.testTotal > 0n) {
    warn(
      `unlike kinds: ${basePath} is ${baseKind}, but ${testPath} is ${testKind}`,
      "Their counters mean different things.",
    );
  }
  if (options.format === "json") printJson({ base: basePath, test: testPath, ...overlap }, options.output);
  else printLines(overlapLines(overlap, basePath, testPath), options.output);
}

async function refuseOtherKinds(path: string, bytes: Uint8Array): Promise<void> {
  if (profileFormatOf(bytes) === "raw") return;
  const { fileKindOf } = await import("../file-kind.js");
  const kind = withFile(path, () => fileKindOf(bytes));
  if (kind === undefined || kind === "instrumentation") return;
  throw new CommandError(`${path}: a ${kind === "binary" ? kind : `${kind} profile`}, not an instrumentation profile`, {
    remedy: kind === "binary" ? "Pass a profile that it wrote." : `\`profkit diff\` compares ${kind} profiles.`,
  });
}
