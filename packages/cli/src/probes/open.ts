import type { Binary } from "@profkit/binary";
import { FormatError, withInput } from "@profkit/primitives";
import { DiskFinder } from "@profkit/profiles/node";
import { openProbes, type ProbeReader } from "@profkit/pseudo-probe";
import { probeThreads } from "@profkit/pseudo-probe/node";
import { Command, Option } from "commander";
import { repeated } from "../arguments/values.js";
import { files } from "../io/files.js";
import { withProgress } from "../terminal/progress.js";

export interface ProbeBinaryOptions {
  readonly debugBinary?: string;
  readonly symbols?: string;
  readonly debugFileDirectory?: readonly string[];
  readonly arch?: string;
}

/** A command whose first argument is a binary with probes. */
export function probeCommand(): Command {
  return new Command()
    .argument("<binary>", "an executable, library or object built with -fpseudo-probe-for-profiling")
    .option(
      "--debug-binary <file>",
      "for a stripped binary: its debug file, if its debug link or build id does not find it",
    )
    .addOption(new Option("--symbols <file>", "the same as --debug-binary").conflicts("debugBinary"))
    .option("--debug-file-directory <folder>", "where to find debug files (repeatable)", repeated)
    .option("--arch <name>", "which architecture of a universal file to read, such as arm64");
}

/** Runs work on a binary's probes, with a progress bar, and with errors that name the file. */
export function withProbes<T>(path: string, options: ProbeBinaryOptions, work: (reader: ProbeReader) => T): T {
  const { debugBinary = options.symbols, debugFileDirectory, arch } = options;
  const finder = new DiskFinder({ debugFileDirectory, files });
  const binary = finder.open(path, arch);
  const symbolObject = (debugBinary === undefined ? withSymbols(binary, finder) : finder.open(debugBinary, arch))
    .object;
  const threads = probeThreads(binary.path);
  return withProgress("Reading probes", (onProgress) =>
    withInput(path, () => work(openProbes(binary.object, { symbolObject, threads, onProgress }))),
  );
}

// A stripped binary is still of use: it has its counts and sizes, and the commands say what lacks an address.
function withSymbols(binary: Binary, finder: DiskFinder): Binary {
  // Stripping leaves Mach-O a symbol table, but only a dSYM is sure to have the local functions.
  const hasSymbols = ({ object }: Binary): boolean =>
    object.format === "macho" ? object.type === "debug" : object.section(".symtab") !== undefined;
  try {
    return finder.findCompanion(binary, hasSymbols) ?? binary;
  } catch (error) {
    if (error instanceof FormatError) return binary;
    throw error;
  }
}
