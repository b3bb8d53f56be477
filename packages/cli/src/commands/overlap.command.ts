import { type LabelledInput, overlap, overlapSamples } from "@profkit/profiles";
import { overlapIndexedFiles } from "@profkit/profiles/node";
import { Command, Option } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";
import { optionGroup, refuseGiven } from "../arguments/option-groups.js";
import { count64, examples, formatOption } from "../arguments/values.js";
import { addSearchOptions } from "../binaries/options.js";
import { addCorrelationOptions, type CorrelationOptions } from "../correlation/options.js";
import { UsageError } from "../failure.js";
import { overlapLines } from "../instrumentation/overlap-text.js";
import { files } from "../io/files.js";
import { printJson, printLines } from "../io/output.js";
import { runJob } from "../job.js";
import { addSampleOverlapOptions } from "../samples/options.js";
import { sampleOverlapLines } from "../samples/overlap-text.js";

interface OverlapCommandOptions extends CorrelationOptions {
  readonly output: string;
  readonly format: "text" | "json";
  readonly sample?: true;
  readonly cs?: true;
  readonly function?: string;
  readonly valueCutoff?: bigint;
}

export const command: Command = new Command()
  .argument("<base>", "an instrumentation profile or, with --sample, a sample profile")
  .argument("<test>", "the one to compare with it")
  .option("-o, --output <file>", "where to write", "-")
  .option("--instr", "the profiles are instrumentation profiles (default)")
  .addOption(new Option("--sample", "the profiles are sample profiles").conflicts(["instr", "cs"]))
  .option("--cs", "compare the context-sensitive records in place of the plain ones")
  .option("--function <text>", "also list the functions whose name contains this")
  .option("--value-cutoff <count>", "also list the functions with a test counter of at least this", count64)
  .addOption(formatOption("text", "json"))
  .addHelpText(
    "after",
    examples("profkit overlap old.profdata new.profdata", "profkit overlap a.profraw b.profraw --function=main --json"),
  )
  .action(printOverlap);

const correlationGroup = optionGroup(command, "Counter-only profiles", () =>
  addCorrelationOptions(addSearchOptions(command)),
);
const sampleGroup = optionGroup(command, "Sample profiles", addSampleOverlapOptions);
refuseOptions(command, { memory: "`profkit diff` compares heap profiles" });

async function printOverlap(basePath: string, testPath: string, options: OverlapCommandOptions): Promise<void> {
  if (basePath === "-" && testPath === "-") throw new UsageError("only one profile can come from standard input");
  if (options.sample) refuseGiven(command, [correlationGroup], "does not apply to sample profiles");
  else refuseGiven(command, [sampleGroup], "needs --sample");
  const read = (label: string): LabelledInput => ({ label, bytes: files.read(label) });
  if (options.sample) {
    const samples = await runJob(options, (job) => overlapSamples(read(basePath), read(testPath), job));
    if (options.format === "json") printJson({ base: basePath, test: testPath, ...samples }, options.output);
    else printLines(sampleOverlapLines(samples, basePath, testPath), options.output);
    return;
  }
  const result = await runJob(
    options,
    (job) => overlapIndexedFiles(basePath, testPath, job) ?? overlap(read(basePath), read(testPath), job),
  );
  if (options.format === "json") printJson({ base: basePath, test: testPath, ...result }, options.output);
  else printLines(overlapLines(result, basePath, testPath), options.output);
}
