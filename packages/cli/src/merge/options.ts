import { type Command, InvalidArgumentError, Option } from "commander";
import { aliasOptions } from "../arguments/llvm-spellings.js";
import { exclusionPattern, integer, llvmOption, pattern, percent, repeated } from "../arguments/values.js";

export function addCommonOptions(command: Command): void {
  command
    .option("-o, --output <file>", "where to write the result", "-")
    .option("-f, --input-files <list>", "a file of inputs, one [WEIGHT,]PATH a line; - is standard input", repeated)
    .addOption(includeOption())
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
    .option(
      "--match <binary>",
      "give functions the names that they have in a new build, where only the name changed (repeatable)",
      repeated,
    )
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
    .option("--max-skipped <N|N%>", "fail if more inputs than this are damaged or empty", countOrShare)
    .option("--expect-inputs <count>", "fail if fewer inputs than this are merged", integer())
    .option("--expect-runs <count>", "fail if fewer runs are merged, counting those in shards' reports", integer())
    .option("--expect-shards <N|NAME,...>", "fail unless these shards are among the inputs, with their reports", shards)
    .option("--allow-empty", "write an empty profile if no input is usable")
    .option("--allow-mixed-kinds", "add up profiles whose counters mean different things")
    .option("--report <file>", "write what became of each input, as JSON")
    .option("--shard <name>", "what --report calls this merge, for a later --expect-shards")
    .option("--markdown <file>", "write the outcome for a pull request");
}

/** `--include`, for every command that takes folders. */
export function includeOption(): Option {
  const meaning = "of folders and archives, take only the files that match, such as '*.profraw' (repeatable)";
  return new Option("--include <glob>", meaning).argParser(repeated);
}

const MAX_SHARDS = 100_000;

function shards(text: string): number | string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.includes("")) throw new InvalidArgumentError("It must be a count such as 4, or names such as linux,mac.");
  return /^\d+$/.test(text) ? integer(1, MAX_SHARDS)(text) : names;
}

function countOrShare(text: string): number | `${number}%` {
  if (text.endsWith("%")) return `${percent(text)}%`;
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a count such as 3, or a share such as 5%.");
}
