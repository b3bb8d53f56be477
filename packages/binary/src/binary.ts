import type { CoffFile } from "@profkit/coff-sections";
import type { ElfFile } from "@profkit/elf-sections";
import type { MachOImage } from "@profkit/macho-sections";
import { type AnyObjectFile, toHex } from "@profkit/primitives";
import type { WasmFile } from "@profkit/wasm-sections";

/** An open object of any container. Each has `type`, `sections`, `segments`, `buildId` and `symbols()`. */
export type BinaryObject = ElfFile | MachOImage | CoffFile | WasmFile;

/** One object: a whole file, a member of an archive, or one architecture of a universal file. */
export interface Binary {
  /** The file that was opened. */
  readonly path: string;
  /** Its name within an archive. */
  readonly member?: string;
  /** What messages call it: `app`, `libz.a(crc.o)` or, for Mach-O, `app (arm64)`. */
  readonly label: string;
  /** Such as `x86_64`, `arm64` or `wasm32`. */
  readonly architecture: string;
  readonly object: BinaryObject;
}

/** The build id or UUID in hex. */
export function buildIdOf({ object }: Binary): string | undefined {
  return object.buildId && toHex(object.buildId);
}

/**
 * Every section of a name, in file order. An object can have thousands. In COFF, `$` and what follows it are ignored
 * on both sides, so that `.lcovmap$M` finds the section in an object and in an image.
 */
export function sectionsNamed<File extends AnyObjectFile>(object: File, name: string): File["sections"][number][] {
  if (object.format !== "coff") return object.sections.filter((section) => section.name === name);
  const [group] = name.split("$", 1);
  return object.sections.filter((section) => section.name === group || section.name.startsWith(`${group}$`));
}
