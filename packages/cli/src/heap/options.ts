import { type Command, Option } from "commander";
import { exclusionPattern, llvmOption } from "../arguments/values.js";
import type { SearchOptions } from "../binaries/options.js";
import { profiledBinaryOption } from "./merge-options.js";

/** The options that say where a heap profile's binaries are, as commander parses them. */
export interface HeapBinaryOptions extends SearchOptions {
  readonly profiledBinary?: readonly string[];
  readonly llvm?: number;
}

/** Adds `--profiled-binary` and `--llvm`. */
export function addHeapBinaryOptions(command: Command): Command {
  return command
    .addOption(profiledBinaryOption())
    .addOption(llvmOption("the release whose rules for names and hints apply"));
}

/** Adds `--skip` and `--keep-std`. */
export function addSkipOptions(command: Command): Command {
  return command
    .option("--skip <pattern>", "charge the caller for functions whose name or file matches", exclusionPattern)
    .option("--keep-std", "list the standard libraries and unnamed code, in place of the lines that call them");
}

/** Adds `--group`, and the options that skip frames. */
export function addSiteOptions(command: Command): Command {
  const group = new Option("--group <unit>", "a source line, the call that clang hints, or a whole call stack");
  return addSkipOptions(command.addOption(group.choices(["line", "call", "context"]).default("line")));
}
