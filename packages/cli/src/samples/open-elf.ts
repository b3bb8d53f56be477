import type { ElfFile } from "@profkit/elf-sections";
import { type Binary, openBinary } from "../binaries/open-binary.js";
import { CommandError } from "../failure.js";

export function openElfFile(path: string): ElfFile {
  return elfOf(openBinary(path));
}

export function elfOf({ path, object }: Binary): ElfFile {
  if (object.format === "elf") return object;
  throw new CommandError(`${path}: a Mach-O binary; probes can be read only from ELF files`);
}
