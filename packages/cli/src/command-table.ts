import type { Command } from "commander";
import { refuseOptions } from "./arguments/llvm-spellings.js";

/** One command. Its module is loaded only when it runs. */
export interface CommandEntry {
  /** One word, or a group and a word. */
  readonly name: string;
  readonly summary: string;
  /** Set for the commands that stand in for LLVM's, whose usage errors exit with 1 and not 2. */
  readonly dropIn?: true;
  /** An environment variable with more flags, for callers that cannot pass any. */
  readonly flagsVariable?: string;
}

/** The commands under the headings of the help. */
export const COMMANDS_BY_JOB: Readonly<Record<string, readonly CommandEntry[]>> = {
  "Merge and convert": [
    {
      name: "merge",
      summary: "Merge and convert profiles of any LLVM release",
      dropIn: true,
      flagsVariable: "PROFKIT_MERGE_FLAGS",
    },
    { name: "show", summary: "Print a profile", dropIn: true },
    { name: "order", summary: "Order functions for a fast start, from temporal traces", dropIn: true },
  ],
  "Line coverage": [
    { name: "cov report", summary: "Print a table of line, region and branch coverage", dropIn: true },
    { name: "cov show", summary: "Print source with its counts, or write an HTML report", dropIn: true },
    { name: "cov export", summary: "Write coverage as JSON, lcov, Cobertura or Markdown", dropIn: true },
  ],
  "Check, compare and explain": [
    { name: "check", summary: "Say how much of a profile still fits a build" },
    { name: "diff", summary: "List what changed between two profiles" },
    { name: "overlap", summary: "Measure how alike two profiles are", dropIn: true },
    { name: "inspect", summary: "Say what a file is, who reads it, and what is wrong with it" },
    { name: "report", summary: "Write a profile, or a comparison of two, as one HTML page" },
  ],
  "Heap profiles": [
    { name: "heap top", summary: "Rank the allocation sites of a heap profile" },
    { name: "heap export", summary: "Write a heap profile as pprof or folded stacks" },
  ],
  "Samples and pseudo probes": [
    { name: "sample generate", summary: "Turn a perf recording into a profile for clang", dropIn: true },
    { name: "probes profile", summary: "Turn a perf script into a plain probe profile" },
    { name: "probes stale", summary: "List the functions whose profile no longer matches a binary" },
    { name: "probes dump", summary: "Print a binary's pseudo probes" },
    { name: "probes lookup", summary: "Print the probes at some addresses" },
    { name: "probes stats", summary: "Show where the probe sections' bytes go" },
    { name: "probes verify", summary: "Check a binary's probe sections" },
  ],
  "Set up a shell": [
    { name: "completion", summary: "Print a completion script for bash, zsh or fish" },
    { name: "man", summary: "Print the man page" },
  ],
};

export const COMMANDS: readonly CommandEntry[] = Object.values(COMMANDS_BY_JOB).flat();

const loaded = new WeakSet<Command>();

/** A command, with the options that all commands share. */
export async function loadCommand(entry: CommandEntry): Promise<Command> {
  const { command }: { command: Command } = await import(`./commands/${entry.name.replace(" ", "/")}.command.ts`);
  if (loaded.has(command)) return command;
  loaded.add(command);
  if (!command.description()) command.description(entry.summary);
  if (entry.dropIn) refuseOptions(command, { "print-options print-all-options": "it is for debugging LLVM" });
  return command
    .name(`profkit ${entry.name}`)
    .optionsGroup("Messages:")
    .option("--quiet", "print no warnings, notes or progress; errors still come")
    .option("--verbose", "also name each input, and give the time and memory used");
}
