import { type Command, InvalidArgumentError, Option } from "commander";
import { aliasOptions } from "../arguments/llvm-spellings.js";
import { exclusionPattern, integer, llvmOption, pattern, percent, repeated } from "../arguments/values.js";
import type { Warning } from "../terminal/warning-summary.js";

/** The options of `merge` that every kind of profile takes. */
export interface CommonMergeOptions {
  readonly output: string;
  readonly inputFiles?: readonly string[];
  readonly weightedInput?: readonly string[];
  readonly sample?: true;
  readonly text?: true;
  readonly binary?: true;
  readonly extbinary?: true;
  readonly llvm?: number;
  readonly function?: RegExp;
  readonly excludeFunction?: RegExp;
  readonly remappingFile?: string;
  readonly numThreads?: number;
  readonly failureMode: "any" | "all" | "warn";
  readonly allowEmpty?: true;
  readonly allowMixedKinds?: true;
  readonly maxSkipped?: SkipLimit;
  readonly expectInputs?: number;
  readonly report?: string;
}

export interface SkipLimit {
  readonly most: number;
  readonly isPercent: boolean;
}

export function addCommonOptions(command: Command): void {
  command
    .option("-o, --output <file>", "where to write the result", "-")
    .option("-f, --input-files <list>", "a file of inputs, one [WEIGHT,]PATH a line; - is standard input", repeated)
    .option("--weighted-input <weight,path>", "an input whose counts are multiplied", repeated)
    .addOption(new Option("--instr", "the inputs are instrumentation or heap profiles (default)").conflicts("sample"))
    .option("--sample", "the inputs are sample profiles")
    .addOption(new Option("--text", "write text").conflicts(["binary", "extbinary"]))
    .addOption(new Option("--binary", "write the binary form (default)").conflicts("extbinary"))
    .addOption(llvmOption("write what this release writes; by default, what the inputs' toolchain reads"))
    .option("--function <regex>", "keep only the functions that match", pattern)
    .option(
      "--exclude-function <regex>",
      "leave out the functions that match; also spelled --no-function",
      exclusionPattern,
    )
    .option("-r, --remapping-file <file>", "rename functions, one OLD NEW a line")
    .option("-j, --num-threads <count>", "the most threads to use; 0 chooses", integer(0, 1024));
  // Commander would take --no-function for the negation of --function.
  aliasOptions(command, { "no-function": "exclude-function" });
}

export function addSafetyOptions(command: Command): void {
  command
    .addOption(
      new Option("--failure-mode <mode>", "any: a damaged input fails the merge; all, warn: it is skipped")
        .choices(["any", "all", "warn"])
        .default("any"),
    )
    .option("--max-skipped <N|N%>", "fail if more inputs than this are damaged or empty", skipLimit)
    .option("--expect-inputs <count>", "fail if fewer inputs than this are merged", integer())
    .option("--allow-empty", "write an empty profile if no input is usable")
    .option("--allow-mixed-kinds", "add up profiles whose counters mean different things")
    .option("--report <file>", "write each input's fate as JSON");
}

/** Whether `--function` and `--no-function` let a name through. */
export function passesFilters(name: string, options: CommonMergeOptions): boolean {
  return (options.function?.test(name) ?? true) && !options.excludeFunction?.test(name);
}

export const ALL_FILTERED: Warning = {
  code: "data-dropped",
  message: "--function and --no-function leave no function",
};

function skipLimit(text: string): SkipLimit {
  if (text.endsWith("%")) return { most: percent(text), isPercent: true };
  if (/^\d+$/.test(text)) return { most: Number(text), isPercent: false };
  throw new InvalidArgumentError("It must be a count such as 3, or a share such as 5%.");
}
