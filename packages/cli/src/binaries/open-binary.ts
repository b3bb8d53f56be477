import { statSync } from "node:fs";
import { type ElfFile, isElf, openElf } from "@profkit/elf-sections";
import { isMachO, type MachOFile, openMachO } from "@profkit/macho-sections";
import { dsymContents } from "@profkit/macho-sections/node";
import { type ByteSource, FormatError, startsWithBytes } from "@profkit/primitives";
import { CommandError, withFile } from "../failure.js";
import { openInput } from "../io/input.js";

/** An ELF file, or one architecture of a Mach-O file. It stays open until the command ends. */
export interface Binary {
  readonly path: string;
  readonly object: ElfFile | MachOFile;
}

const MAGIC_BYTES = 8;
const WINDOWS_MAGIC = [0x4d, 0x5a];

/** Whether the first 8 bytes of a file are those of a binary that {@link openBinaries} reads. */
export function isBinary(head: Uint8Array): boolean {
  return isElf(head) || isMachO(head);
}

/** The same for an open input. */
export function holdsBinary(path: string, source: ByteSource): boolean {
  return withFile(path, () => isBinary(headOf(source)));
}

/** Opens a file by its content, or a dSYM bundle. A universal file gives one binary an architecture. */
export function openBinaries(path: string): Binary[] {
  if (path === "-" || !withFile(path, () => statSync(path).isDirectory())) return binariesIn(path, openInput(path));
  const files = withFile(path, () => dsymContents(path));
  if (files.length === 0) throw new CommandError(`${path}: a folder, but not a dSYM bundle with a file in it`);
  return files.flatMap((file) => binariesIn(file, openInput(file)));
}

/** Opens a path that must hold exactly one binary. */
export function openBinary(path: string): Binary {
  const binaries = openBinaries(path);
  if (binaries.length === 1) return binaries[0];
  throw new CommandError(`${path}: holds ${binaries.length} binaries: ${binaries.map(nameOf).join(", ")}`, {
    remedy: "Pass one of them. `lipo -thin ARCHITECTURE` takes one out of a universal file.",
  });
}

/** The binaries in an input that is already open. */
export function binariesIn(path: string, source: ByteSource): Binary[] {
  return withFile(path, () => openObjects(source).map((object) => ({ path, object })));
}

/** A binary's path, with the architecture where one path can hold several. */
export function nameOf({ path, object }: Binary): string {
  return object.format === "macho" ? `${path} (${object.architecture})` : path;
}

export function refuseWindowsBinary(head: Uint8Array): void {
  if (!startsWithBytes(head, WINDOWS_MAGIC)) return;
  throw new FormatError({ code: "unsupported", message: "a Windows binary; only ELF and Mach-O can be read" });
}

function headOf(source: ByteSource): Uint8Array {
  return source.read(0, Math.min(MAGIC_BYTES, source.byteLength));
}

function openObjects(source: ByteSource): Binary["object"][] {
  const head = headOf(source);
  if (isElf(head)) return [openElf(source)];
  if (isMachO(head)) return openMachO(source);
  refuseWindowsBinary(head);
  throw new FormatError({
    code: "unrecognized",
    message: "not an ELF or Mach-O binary",
    remedy: "Pass the linked program or library, or its debug file.",
  });
}
