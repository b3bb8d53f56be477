import type { ElfFile } from "@profkit/elf-sections";
import { CommandError } from "../failure.js";
import { findDebugBinary } from "./debug-files.js";
import { type Binary, openBinary } from "./open-binary.js";

export function elfOf({ path, object }: Binary): ElfFile {
  if (object.format === "elf") return object;
  throw new CommandError(`${path}: a Mach-O file; pseudo probes are read only from ELF`);
}

/** An ELF file, and the one with its symbols: that at `symbolsPath`, its debug file if it is stripped, or itself. */
export function openElfWithSymbols(path: string, symbolsPath?: string): { elf: ElfFile; symbolFile: ElfFile } {
  const binary = openBinary(path);
  const elf = elfOf(binary);
  return { elf, symbolFile: elfOf(symbolsPath === undefined ? withSymbols(binary) : openBinary(symbolsPath)) };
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
