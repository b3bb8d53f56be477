import { type Command, Option } from "commander";
import { refuseOptions } from "../arguments/llvm-spellings.js";
import { count64, integer } from "../arguments/values.js";

const millionths = (text: string): number => integer(0, 999_999)(text);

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
    .option("--drop-profile-symbol-list", "leave out the inputs' symbol lists")
    .option("--split-layout", "keep functions with no inlinees in a section that ThinLTO can skip")
    .option("--extbinary-write-vtable-type-prof", "make room for vtable counts even if there are none")
    .option("--output-size-limit <bytes>", "leave out the coldest functions until the output fits", integer())
    .addOption(
      new Option("--convert-sample-profile-layout <layout>", "nest contexts, or give each function one entry").choices([
        "nest",
        "flat",
      ]),
    )
    .option("--generate-merged-base-profiles", "when nesting, also add each inlinee to its function's own entry")
    .option("--sample-merge-cold-context", "add each cold context to that of its last frames")
    .option("--sample-frame-depth-for-cold-context <frames>", "how many frames those are (default: 1)", integer(1))
    .option("--sample-trim-cold-context", "drop cold contexts")
    .option(
      "--profile-summary-cutoff-cold <millionths>",
      "the share of all counts that is not cold (default: 999999)",
      millionths,
    )
    .option("--profile-summary-cold-count <count>", "a context with a smaller total is cold", count64);
  for (const option of hotOptions()) command.addOption(option.hideHelp());
  addDiscriminatorOptions(command);
}

/** Options that only `overlap --sample` takes. */
export function addSampleOverlapOptions(command: Command): void {
  command.option(
    "--similarity-cutoff <millionths>",
    "also list the functions whose similarity is below this",
    integer(),
  );
  for (const option of hotOptions()) command.addOption(option);
  addDiscriminatorOptions(command);
  refuseOptions(command, {
    "profile-summary-cutoff-cold profile-summary-cold-count": "no measure of overlap depends on what is cold",
  });
}

function hotOptions(): Option[] {
  return [
    new Option(
      "--profile-summary-cutoff-hot <millionths>",
      "the share of all counts that is hot (default: 990000)",
    ).argParser(millionths),
    new Option("--profile-summary-hot-count <count>", "the least count that is hot").argParser(count64),
  ];
}

function addDiscriminatorOptions(command: Command): void {
  const passes = ["Base", "Pass1", "Pass2", "Pass3", "PassLast"];
  command
    .option("--profile-isfs", "the discriminators are flow-sensitive, which text cannot say")
    .addOption(
      new Option("--fs-discriminator-pass <pass>", "keep such discriminators only up to this pass").choices(passes),
    );
}

/** Options that only `show --sample` takes. */
export function addSampleShowOptions(command: Command): void {
  command
    .option("--show-prof-sym-list", "print the profile symbol list")
    .option("--show-sec-info-only", "print only the sections of an extbinary profile");
  addDiscriminatorOptions(command);
  refuseOptions(command, {
    "profile-summary-cutoff-hot profile-summary-hot-count profile-summary-cutoff-cold profile-summary-cold-count":
      "--detailed-summary prints the threshold of each share",
  });
}
