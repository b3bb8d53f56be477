import { withInput } from "@profkit/primitives";
import { openProbes, type ProbeReader } from "@profkit/pseudo-probe";
import { Command } from "commander";
import { openElfWithSymbols } from "../binaries/elf.js";
import { withProgress } from "../terminal/progress.js";

export interface ProbeBinaryOptions {
  readonly symbols?: string;
}

/** A command whose first argument is a binary with probes. */
export function probeCommand(): Command {
  return new Command()
    .argument("<binary>", "an ELF executable, library or object built with -fpseudo-probe-for-profiling")
    .option(
      "--symbols <file>",
      "for a stripped binary: its debug file, if its debug link or build id does not find it",
    );
}

/** Runs work on a binary's probes, with a progress bar, and with errors that name the file. */
export function withProbes<T>(path: string, options: ProbeBinaryOptions, work: (reader: ProbeReader) => T): T {
  const { elf, symbolFile } = openElfWithSymbols(path, options.symbols);
  return withProgress("Reading probes", (onProgress) =>
    withInput(path, () => work(openProbes(elf, { symbolFile, onProgress }))),
  );
}
