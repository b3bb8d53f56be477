import type { Command } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";

/** How a sample profile is written, by `merge` and by `probes profile`. */
export interface ExtbinaryOptions {
  readonly useMd5?: true;
  readonly compressAllSections?: true;
}

export function addExtbinaryOptions(command: Command): void {
  command
    .option("--use-md5", "store each name's hash in its place")
    .option("--compress-all-sections", "compress with zlib");
}

/** Options that only `merge --sample` takes. */
export function addSampleMergeOptions(command: Command): void {
  addExtbinaryOptions(command.option("--extbinary", "write the extensible binary form (default)"));
  command
    .option("--gen-partial-profile", "tell clang that a function with no samples need not be cold")
    .option("--prof-sym-list <file>", "add these names, one a line, to the profile symbol list")
    .option("--drop-profile-symbol-list", "leave out the inputs' symbol lists");
  refuseOptions(command, {
    "convert-sample-profile-layout split-layout": "the layout of the inputs is kept",
    "sample-merge-cold-context sample-trim-cold-context sample-frame-depth-for-cold-context output-size-limit":
      "merge with profkit, then trim the result with llvm-profdata",
  });
}

/** Options that only `show --sample` takes. */
export function addSampleShowOptions(command: Command): void {
  command
    .option("--show-prof-sym-list", "print the profile symbol list")
    .option("--show-sec-info-only", "print only the sections of an extbinary profile");
}
