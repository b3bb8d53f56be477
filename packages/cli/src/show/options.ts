import { type Command, Option } from "commander";
import { aliasOptions } from "../arguments/llvm-spellings.js";
import { integer, llvmOption } from "../arguments/values.js";

export function addCommonShowOptions(command: Command): void {
  command
    .option("-o, --output <file>", "where to write", "-")
    .addOption(new Option("--instr", "an instrumentation profile (default)").conflicts(["sample", "memory"]))
    .addOption(new Option("--sample", "a sample profile").conflicts("memory"))
    .option("--memory", "a heap profile")
    .addOption(
      new Option("--show-format <format>", "the output's form").choices(["text", "json", "yaml"]).default("text"),
    )
    .addOption(new Option("--json", "the same as --show-format=json").implies({ showFormat: "json" }))
    .option("--demangle", "print C++ and Rust names as their source spells them")
    .addOption(llvmOption("for --memory, the release whose rules apply"));
  aliasOptions(command, { format: "show-format" });
}

export function addFunctionShowOptions(command: Command): void {
  command
    .option("--all-functions", "print every function")
    .option("--function <text>", "print the functions whose name contains this")
    .option("--counts", "print the counters of the functions shown")
    .option("--detailed-summary", "print how the counts concentrate")
    .option("--hot-func-list", "list the hot functions")
    .option("--topn <count>", "list this many functions with the largest counts", integer());
}
