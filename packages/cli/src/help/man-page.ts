import type { CatalogEntry } from "./catalog.js";
import { commandHelp } from "./command-help.js";

// The examples are taken from the help, with no line broken.
const UNBROKEN = 1000;

const CLOSING_SECTIONS = {
  "EXIT STATUS":
    "0 when the job is done, and 1 for bad input or a failed check. A wrong command line gives 1 in the commands " +
    "that stand in for LLVM's, and 2 elsewhere. Results go to standard output, and messages to standard error.",
  "OTHER NAMES":
    "Started as profkit-cov or llvm-cov, profkit takes the command line of llvm-cov. As profkit-profgen or " +
    "llvm-profgen, it takes that of llvm-profgen. Under any other name it takes that of llvm-profdata too.",
  ENVIRONMENT: "PROFKIT_MERGE_FLAGS adds flags to every merge. PROFKIT_DEBUG=1 prints the details of a bug.",
};

/** The lines of profkit(1), in roff. */
export function manPage(catalog: readonly CatalogEntry[], version: string): string[] {
  return [
    `.TH PROFKIT 1 "" "profkit ${version}"`,
    ".nh",
    ".ad l",
    ".SH NAME",
    "profkit \\- read, merge, convert and explain LLVM profile data",
    ".SH SYNOPSIS",
    ".B profkit",
    "COMMAND [options]",
    ".SH COMMANDS",
    ...catalog.flatMap(commandSection),
    ...Object.entries(CLOSING_SECTIONS).flatMap(([title, body]) => [`.SH ${title}`, text(body)]),
  ];
}

function commandSection({ words, command }: CatalogEntry): string[] {
  const help = command.createHelp();
  const lines = commandHelp(command, false, UNBROKEN);
  const examples = lines.slice(lines.findLastIndex((line) => /^Examples?:$/.test(line)) + 1);
  const items = [
    ...help.visibleArguments(command).map((it) => [help.argumentTerm(it), help.argumentDescription(it)]),
    ...help.visibleOptions(command).map((it) => [help.optionTerm(it), help.optionDescription(it)]),
  ];
  return [
    `.SS ${words.join(" ")}`,
    ...help
      .commandUsage(command)
      .split("\n")
      .flatMap((usage) => [text(usage.trim()), ".br"]),
    ".PP",
    text(command.description()),
    ...items.flatMap(([term, description]) => [".TP", `\\fB${text(term)}\\fR`, text(description)]),
    ...examples.flatMap((example) => [".PP", `\\fI${text(example.trim())}\\fR`]),
  ];
}

function text(plain: string): string {
  const escaped = plain.replaceAll("\\", "\\e").replaceAll("-", "\\-").replaceAll("'", "\\(aq");
  return escaped.replace(/^\./gm, "\\&.");
}
