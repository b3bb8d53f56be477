import type { ElfFile } from "@profkit/elf-sections";
import { FormatError } from "@profkit/primitives";
import { openProbes, type ProbeReader } from "@profkit/pseudo-probe";
import { Command } from "commander";
import { findDebugBinary } from "../binaries/debug-files.js";
import { type Binary, openBinary } from "../binaries/open-binary.js";
import { CommandError, withFile } from "../failure.js";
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
  const binary = openBinary(path);
  const elf = elfOf(binary);
  const symbolFile = elfOf(options.symbols === undefined ? withSymbols(binary) : openBinary(options.symbols));
  return withProgress("Reading probes", (onProgress) =>
    withFile(path, () => work(openProbes(elf, { symbolFile, onProgress }))),
  );
}

function elfOf({ path, object }: Binary): ElfFile {
  return withFile(path, () => {
    if (object.format === "elf") return object;
    throw new FormatError({ code: "unsupported", message: "a Mach-O file; pseudo probes are read only from ELF" });
  });
}

// A stripped binary is still of use: it has its counts and sizes, and the commands say what lacks an address.
function withSymbols(binary: Binary): Binary {
  if (binary.object.section(".symtab")) return binary;
  try {
    return findDebugBinary(binary);
  } catch (error) {
    if (error instanceof CommandError) return binary;
    throw error;
  }
}
