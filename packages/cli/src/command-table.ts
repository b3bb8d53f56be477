import type { Command } from "commander";

/** One command. Its module is loaded only when it runs. */
export interface CommandEntry {
  /** One word, or a group and a word. */
  readonly name: string;
  readonly summary: string;
  /** Set for the commands that stand in for llvm-profdata's, whose usage errors exit with 1 and not 2. */
  readonly dropIn?: true;
  /** An environment variable with more flags, for callers that cannot pass any. */
  readonly flagsVariable?: string;
}

export const COMMANDS: readonly CommandEntry[] = [
  {
    name: "merge",
    summary: "Merge and convert profiles of any LLVM release",
    dropIn: true,
    flagsVariable: "PROFKIT_MERGE_FLAGS",
  },
  { name: "show", summary: "Print a profile", dropIn: true },
  { name: "overlap", summary: "Measure how alike two profiles are", dropIn: true },
  { name: "order", summary: "Order functions for a fast start, from temporal traces", dropIn: true },
  { name: "cov report", summary: "Print a table of line, region and branch coverage", dropIn: true },
  { name: "cov show", summary: "Print source with its counts, or write an HTML report", dropIn: true },
  { name: "cov export", summary: "Write coverage as JSON, lcov, Cobertura or Markdown", dropIn: true },
  { name: "sample generate", summary: "Turn a perf recording into a profile for clang", dropIn: true },
  { name: "check", summary: "Say how much of a profile still fits a build" },
  { name: "inspect", summary: "Say what a file is, who reads it, and what is wrong with it" },
  { name: "diff", summary: "List what changed between two profiles" },
  { name: "report", summary: "Write a profile or a probe binary as one HTML page" },
  { name: "heap top", summary: "Rank the allocation sites of a heap profile" },
  { name: "heap export", summary: "Write a heap profile as pprof or folded stacks" },
  { name: "probes dump", summary: "Print a binary's pseudo probes" },
  { name: "probes lookup", summary: "Print the probes at some addresses" },
  { name: "probes stats", summary: "Show where the probe sections' bytes go" },
  { name: "probes verify", summary: "Check a binary's probe sections" },
  { name: "probes profile", summary: "Turn perf samples into a profile for clang" },
  { name: "probes stale", summary: "List the functions whose profile no longer matches a binary" },
];

export async function loadCommand(entry: CommandEntry): Promise<Command> {
  const module: { command: Command } = await import(`./commands/${entry.name.replace(" ", "/")}.command.ts`);
  return module.command;
}
