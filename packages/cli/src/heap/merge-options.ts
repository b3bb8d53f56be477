import { type Command, Option } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";
import { repeated } from "../arguments/values.js";

export function profiledBinaryOption(): Option {
  const meaning = "the program or a shared library that wrote a heap profile, or its debug file (repeatable)";
  return new Option("--profiled-binary <binary>", meaning).argParser(repeated);
}

export function addHeapShowOptions(command: Command): void {
  command.addOption(profiledBinaryOption());
}

export function addHeapMergeOptions(command: Command): void {
  command
    .addOption(profiledBinaryOption())
    .addOption(
      new Option("--memprof-version <version>", "by default, one that the clang behind the inputs reads")
        .choices(["0", "2", "3", "4"])
        .conflicts("text"),
    )
    .option("--memprof-full-schema", "keep every field, not only the four that clang reads");
  refuseOptions(command, {
    "memprof-random-hotness memprof-random-hotness-seed": "it replaces the measurements, for testing LLVM",
  });
}
