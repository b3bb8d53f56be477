import { existsSync, realpathSync } from "node:fs";
import { basename } from "node:path";
import type { Binary } from "@profkit/binary";
import type { BinaryFiles, BinaryFilesOptions } from "@profkit/binary/node";
import type { IndexedDwarf, SplitUnitReference } from "@profkit/dwarf";
import type { ElfFile } from "@profkit/elf-sections";
import { FormatError, withInput } from "@profkit/primitives";
import { openProfiledBinary, type ProfiledBinaryOptions } from "../binary/profiled-binary.js";
import type { RecordedBinary } from "../recording/binary-set.js";
import type { GenerationWarning } from "../recording/source.js";

/** A program or shared library on disk. */
export interface BinaryPaths {
  readonly path: string;
  /** For a stripped binary: its debug file, if its debug link or build id does not find that. */
  readonly debugFile?: string;
  /** Its split DWARF, if that is not beside it. */
  readonly dwp?: string;
  /** Its file names when it ran, if it has been renamed and the recording has no build id. */
  readonly mappedNames?: readonly string[];
}

/** How binaries are found and read. */
export interface OpenBinaryOptions
  extends Pick<ProfiledBinaryOptions, "basis" | "functionsFromSymbols">,
    Pick<BinaryFilesOptions, "debugFileDirectories" | "openFile"> {}

export interface OpenedBinary extends RecordedBinary {
  readonly path: string;
}

/** `warnings` grows as the binary's debug info is read. */
export function openRecordedBinary(
  files: BinaryFiles,
  { path, debugFile, dwp, mappedNames }: BinaryPaths,
  { basis, functionsFromSymbols }: OpenBinaryOptions,
  warnings: GenerationWarning[],
): OpenedBinary {
  const main = files.open(path);
  const companion = debugFile === undefined ? withSymbols(files, main) : files.open(debugFile);
  const missing = new Set<string>();
  function onMissingSplitUnit({ name }: SplitUnitReference): void {
    if (missing.has(name)) return;
    missing.add(name);
    warnings.push({
      code: "missing-debug-info",
      input: path,
      message: `the split debug info in ${name} was not found, so its functions' samples may be left out`,
      remedy: "Put the .dwo files, or their .dwp, beside the binary.",
    });
  }
  const openDwarf = (): IndexedDwarf =>
    files.openDebugInfo(debugFile === undefined ? main : companion, { onMissingSplitUnit, packagePath: dwp }).dwarf;
  const [elf, symbolFile] = [elfOf(main), elfOf(companion)];
  const binary = withInput(path, () => openProfiledBinary(elf, { symbolFile, basis, functionsFromSymbols, openDwarf }));
  // perf names the file that a link such as libfoo.so leads to.
  const paths = mappedNames ?? [path, ...(existsSync(path) ? [realpathSync.native(path)] : [])];
  return { path, binary, names: paths.map((name) => basename(name)) };
}

function withSymbols(files: BinaryFiles, binary: Binary): Binary {
  return files.findCompanion(binary, ({ object }) => object.section(".symtab") !== undefined) ?? binary;
}

function elfOf({ path, object }: Binary): ElfFile {
  if (object.format === "elf") return object;
  throw new FormatError({
    code: "unsupported",
    input: path,
    message: "not an ELF file; profiles are made only for the programs that Linux's perf records",
  });
}
