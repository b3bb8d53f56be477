import type { Binary } from "@profkit/binary";
import type { ElfFile } from "@profkit/elf-sections";
import { FormatError } from "@profkit/primitives";
import { DiskFinder } from "@profkit/profiles/node";
import { CommandError } from "../failure.js";
import { files } from "../io/files.js";

export function elfOf({ path, object }: Binary): ElfFile {
  if (object.format === "elf") return object;
  throw new CommandError(`${path}: not an ELF file; pseudo probes are read only from ELF`);
}

/** An ELF file, and the one with its symbols: that at `symbolsPath`, its debug file if it is stripped, or itself. */
export function openElfWithSymbols(path: string, symbolsPath?: string): { elf: ElfFile; symbolFile: ElfFile } {
  const finder = new DiskFinder({ files });
  const binary = finder.open(path);
  const elf = elfOf(binary);
  return { elf, symbolFile: elfOf(symbolsPath === undefined ? withSymbols(binary, finder) : finder.open(symbolsPath)) };
}

// A stripped binary is still of use: it has its counts and sizes, and the commands say what lacks an address.
function withSymbols(binary: Binary, finder: DiskFinder): Binary {
  try {
    return finder.findCompanion(binary, ({ object }) => object.section(".symtab") !== undefined) ?? binary;
  } catch (error) {
    if (error instanceof FormatError) return binary;
    throw error;
  }
}
