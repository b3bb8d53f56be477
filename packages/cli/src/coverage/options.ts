// The options that `cov report`, `cov show` and `cov export` share.
import { COVERAGE_RELEASES } from "@profkit/coverage";
import { Command, InvalidArgumentError, Option } from "commander";
import { aliasOptions, refuseOptions } from "../arguments/llvm-spellings.js";
import { type OptionGroup, optionGroup } from "../arguments/option-groups.js";
import { decimal, exclusionPattern, integer, pattern, percent, repeated } from "../arguments/values.js";
import { warn } from "../terminal/messages.js";

/** As commander parses them. */
export interface CoverageFlags extends FilterFlags, ColumnFlags {
  readonly instrProfile?: readonly string[];
  readonly emptyProfile?: true;
  readonly object?: readonly string[];
  readonly arch?: readonly string[];
  readonly debugFileDirectory?: readonly string[];
  readonly checkBinaryIds?: true;
  readonly debuginfod?: true;
  readonly failureMode?: "any" | "all" | "warn";
  readonly numThreads?: number;
  readonly llvm?: number;
  readonly strict?: true;
  readonly sources?: readonly string[];
  readonly ignoreFilenameRegex?: readonly RegExp[];
  readonly pathEquivalence?: readonly [string, string][];
  readonly compilationDir?: string;
  readonly exclusionComments?: true;
  readonly unionOfInstantiations?: true;
  readonly skipUntouchedFiles?: true;
  readonly changedSince?: string;
  readonly diff?: string;
  readonly failUnderLines?: number;
  readonly failUnderFunctions?: number;
  readonly failUnderRegions?: number;
  readonly failUnderBranches?: number;
  readonly failUnderMcdc?: number;
  readonly failUnderChanged?: number;
  readonly demangle?: true;
  readonly Xdemangler?: readonly string[];
  readonly useColor?: boolean;
  readonly summaryOnly?: true;
}

export interface FilterFlags {
  readonly name?: readonly string[];
  readonly nameRegex?: readonly RegExp[];
  readonly nameAllowlist?: readonly string[];
  readonly lineCoverageLt?: number;
  readonly lineCoverageGt?: number;
  readonly regionCoverageLt?: number;
  readonly regionCoverageGt?: number;
}

export interface ColumnFlags {
  readonly showRegionSummary?: boolean;
  readonly showBranchSummary?: boolean;
  readonly showInstantiationSummary?: true;
  readonly showMcdcSummary?: true;
}

/** A command with the shared options, and the groups that only some outputs use. */
export interface CoverageCommand {
  readonly command: Command;
  readonly filters: OptionGroup;
  readonly columns: OptionGroup;
}

/** `addOwn` adds the command's own options, which its help lists first. */
export function coverageCommand(addOwn: (command: Command) => unknown): CoverageCommand {
  const command = new Command()
    .argument("[binary]", "a program, library, object or archive; or a folder to search by build id")
    .argument("[sources...]", "report only on these source files and folders");
  addOwn(command);
  command
    .option("--demangle", "demangle C++ and Rust names")
    .option("--Xdemangler <word>", "demangle with this program; repeat it for the arguments", repeated)
    .addOption(releaseOption());
  addSwitchPair(command, "use-color", "colour the text (default: on a terminal)");
  optionGroup(command, "Inputs", addInputOptions);
  optionGroup(command, "Source files", addSourceOptions);
  optionGroup(command, "Changed lines and gates", addGateOptions);
  const filters = optionGroup(command, "Functions to show", addFilterOptions);
  const columns = optionGroup(command, "Columns of the table", addColumnOptions);
  aliasOptions(command, { color: "use-color", "name-whitelist": "name-allowlist" });
  refuseOptions(command, {
    "dump dump-collected-objects dump-collected-paths": "it is for debugging llvm-cov; --verbose lists the inputs",
  });
  return { command, filters, columns };
}

/** Adds a switch that can also be turned off, with `=false` or `--no-NAME`. */
export function addSwitchPair(command: Command, name: string, meaning: string): Command {
  return command.option(`--${name}`, meaning).addOption(new Option(`--no-${name}`).hideHelp());
}

/** llvm-cov accepts many options for outputs that they mean nothing to. Those are accepted here too, with a warning. */
export function warnOfIdle(command: Command, what: string, ...idle: (OptionGroup | string)[]): void {
  const options = idle.flatMap((one) =>
    typeof one === "string" ? command.options.filter(({ long }) => one.split(" ").includes(`${long}`)) : one,
  );
  const given = options.filter((one) => !one.negate && command.getOptionValueSource(one.attributeName()) === "cli");
  if (given.length > 0) warn(`no effect on ${what}: ${given.map(({ long }) => long).join(", ")}`);
}

function releaseOption(): Option {
  const { oldest, newest } = COVERAGE_RELEASES;
  const meaning = `write what this llvm-cov writes (${oldest} to ${newest}; default: the binaries' release)`;
  return new Option("--llvm <release>", meaning).argParser(integer(oldest, newest));
}

function addInputOptions(command: Command): void {
  command
    .option("--instr-profile <path>", "a raw, indexed or text profile, or a folder of them (repeatable)", repeated)
    .addOption(new Option("--empty-profile", "use no profile: nothing has run").conflicts("instrProfile"))
    .option("--object <path>", "another binary or folder (repeatable)", repeated)
    .option("--arch <name>", "the architecture of a universal file; give one, or one for each binary", repeated)
    .option("--debug-file-directory <folder>", "where binaries are filed by build id (repeatable)", repeated)
    .option("--check-binary-ids", "fail if a build id in the profile has no binary")
    .addOption(new Option("--debuginfod", "refused: profkit fetches nothing").hideHelp())
    .option("--strict", "fail on a damaged function record; by default it is named and left out")
    .addOption(
      new Option(
        "--failure-mode <mode>",
        "any: a damaged profile is an error (default); all, warn: it is skipped",
      ).choices(["any", "all", "warn"]),
    )
    .option("-j, --num-threads <count>", "the most threads to merge profiles with (default: by size)", integer());
}

function addSourceOptions(command: Command): void {
  command
    .option("--sources <paths...>", "report only on these files and folders")
    .option(
      "--ignore-filename-regex <regex>",
      "leave out the files whose path matches (repeatable)",
      each(exclusionPattern),
    )
    .option(
      "--path-equivalence <from,to>",
      "sources recorded under one folder are now in another (repeatable)",
      each(pathPair),
    )
    .option("--compilation-dir <folder>", "the folder that relative source paths count from")
    .option("--exclusion-comments", "leave out what LCOV_EXCL_* comments mark")
    .option("--skip-untouched-files", "leave out the files in which nothing ran")
    .option("--union-of-instantiations", "in totals, what any instantiation of a template ran has run");
}

function addGateOptions(command: Command): void {
  command
    .addOption(
      new Option("--changed-since <revision>", "cover the lines changed since branching from a git revision").conflicts(
        "diff",
      ),
    )
    .option("--diff <file>", "cover the lines that a unified diff changes")
    .option("--fail-under-changed <percent>", "fail if fewer of the changed lines ran", percent);
  for (const measure of ["lines", "functions", "regions", "branches"]) {
    command.option(`--fail-under-${measure} <percent>`, `fail if fewer ${measure} ran`, percent);
  }
  command.option("--fail-under-mcdc <percent>", "fail if fewer MC/DC conditions have a pair", percent);
}

function addFilterOptions(command: Command): void {
  command
    .option("--name <text>", "those whose name contains this (repeatable)", repeated)
    .option("--name-regex <regex>", "those whose name matches (repeatable)", each(pattern))
    .option("--name-allowlist <file>", "those that a file lists as allowlist_fun:PATTERN (repeatable)", repeated);
  for (const measure of ["line", "region"]) {
    command
      .option(`--${measure}-coverage-lt <percent>`, `those with less ${measure} coverage`, decimal)
      .option(`--${measure}-coverage-gt <percent>`, `those with more ${measure} coverage`, decimal);
  }
}

function addColumnOptions(command: Command): void {
  addSwitchPair(command, "show-region-summary", "regions (default; =false hides them)");
  addSwitchPair(command, "show-branch-summary", "branches (default; =false hides them)");
  command.option("--show-instantiation-summary", "instantiations").option("--show-mcdc-summary", "MC/DC conditions");
}

function each<Value>(parse: (text: string) => Value): (text: string, earlier?: readonly Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function pathPair(text: string): [string, string] {
  const comma = text.indexOf(",");
  if (comma < 0 || comma === text.length - 1) throw new InvalidArgumentError("It must be two folders: FROM,TO.");
  return [text.slice(0, comma), text.slice(comma + 1)];
}
