import { statSync } from "node:fs";
import { dirname } from "node:path";
import {
  type DwarfContainer,
  type DwarfOptions,
  hasDwarf,
  type IndexedDwarf,
  openDwarf,
  type SplitUnitReference,
} from "@profkit/dwarf";
import type { DebugLink } from "@profkit/elf-sections";
import { dsymContents } from "@profkit/macho-sections/node";
import { type ByteSource, FormatError, toHex, withInput } from "@profkit/primitives";
import { type FileSource, openFile } from "@profkit/primitives/node";
import { type Binary, buildIdOf } from "../binary.js";
import { type OpenOptions, onlyBinary, openBinaries, openBinary } from "../open.js";
import { noDebugInfo, notLinked, staleDebugFile } from "./debug-errors.js";
import { foldersOf, pathFrom } from "./paths.js";
import { buildIdPaths, debugFilePaths, packagePaths, splitUnitPaths } from "./search-paths.js";

/** Where {@link BinaryFiles} searches, and how it reads. */
export interface BinaryFilesOptions extends Pick<OpenOptions, "onWarning"> {
  /** Where debug files lie, and binaries filed by build id. Defaults to `/usr/lib/debug`. */
  readonly debugFileDirectories?: readonly string[];
  /** Opens every file that is read. Defaults to `openFile` of `@profkit/primitives/node`. */
  readonly openFile?: (path: string) => FileSource;
}

/** The file that has a binary's DWARF, and that DWARF. */
export interface DebugInfo extends Binary {
  readonly dwarf: IndexedDwarf;
}

/** Options of {@link BinaryFiles.openDebugInfo}. */
export interface DebugInfoOptions extends Omit<DwarfOptions, "findSplitFiles"> {
  /** A `.dwp` file to try before those that are found by name. */
  readonly packagePath?: string;
}

const CHECKSUM_CHUNK_BYTES = 2 ** 20;

/** Opens binaries on disk, and finds the files that belong to them. Each error names the file at fault in `input`. */
export class BinaryFiles {
  private readonly directories: readonly string[];
  private readonly openFile: (path: string) => FileSource;
  private readonly onWarning: OpenOptions["onWarning"];
  private readonly sources: FileSource[] = [];

  constructor(options: BinaryFilesOptions = {}) {
    this.directories = options.debugFileDirectories ?? [];
    this.openFile = options.openFile ?? openFile;
    this.onWarning = options.onWarning;
  }

  /** Each object in a file, an archive, a universal file or a dSYM bundle; or only those for one processor. */
  openAll(path: string, architecture?: string): Binary[] {
    return withInput(path, () => {
      const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
      const files = isFolder ? dsymContents(path) : [path];
      if (files.length === 0) {
        throw new FormatError({ code: "unrecognized", message: "a folder, but not a dSYM bundle with a file in it" });
      }
      return files.flatMap((file) => {
        const source = this.openFile(file);
        this.sources.push(source);
        const openMember = (member: string): ByteSource => this.reopening(pathFrom(dirname(file), member));
        return openBinaries(source, { path: file, architecture, openMember, onWarning: this.onWarning });
      });
    });
  }

  /** The same for a path that must hold exactly one object. */
  open(path: string, architecture?: string): Binary {
    return onlyBinary(this.openAll(path, architecture), path);
  }

  /** The binaries filed under a build id: `DIR/.build-id/ab/cdef.debug`, then the same without `.debug`. */
  *findByBuildId(buildId: Uint8Array): Generator<Binary> {
    for (const path of buildIdPaths(buildId, this.directories)) {
      yield* this.openAll(path).filter((binary) => buildIdOf(binary) === toHex(buildId));
    }
  }

  /**
   * The first file that `has` what is wanted: the binary itself, or else what its build id, its debug link or its dSYM
   * leads to. A file from another build is passed over.
   */
  findCompanion(binary: Binary, has: (candidate: Binary) => boolean): Binary | undefined {
    return this.search(binary, has).found;
  }

  /** The companion that has DWARF. Having none is an error, which says why. */
  findDebugBinary(binary: Binary): Binary {
    const { found, stale } = this.search(binary, ({ object }) => hasDwarf(object));
    if (found) return found;
    throw stale ? staleDebugFile(binary, stale) : noDebugInfo(binary, debugLinkOf(binary));
  }

  /** Opens a linked binary's DWARF: within it, in a debug file or dSYM, or split into `.dwo` and `.dwp` files. */
  openDebugInfo(binary: Binary, { packagePath, ...options }: DebugInfoOptions = {}): DebugInfo {
    if (binary.object.type === "relocatable") throw notLinked(binary);
    const debugFile = this.findDebugBinary(binary);
    const given = packagePath === undefined ? [] : [this.open(packagePath).object];
    const findSplitFiles = this.splitFileFinder([binary.path, debugFile.path], given);
    const dwarf = withInput(debugFile.path, () => openDwarf(debugFile.object, { ...options, findSplitFiles }));
    return { ...debugFile, dwarf };
  }

  /** Closes every file. The binaries cannot be read afterwards. */
  close(): void {
    for (const source of this.sources.splice(0)) source.close();
  }

  private search(binary: Binary, has: (candidate: Binary) => boolean): { found?: Binary; stale?: Binary } {
    if (has(binary)) return { found: binary };
    const link = debugLinkOf(binary);
    let stale: Binary | undefined;
    for (const path of debugFilePaths(binary, link, this.directories)) {
      for (const candidate of this.openAll(path).filter(has)) {
        const isSameBuild = binary.object.buildId
          ? buildIdOf(binary) === buildIdOf(candidate)
          : this.withSource(candidate.path, checksumOf) === link?.crc32;
        if (isSameBuild) return { found: candidate };
        stale ??= candidate;
      }
    }
    return { stale };
  }

  private splitFileFinder(owners: readonly string[], given: readonly DwarfContainer[]): DwarfOptions["findSplitFiles"] {
    const folders = [...owners.flatMap(foldersOf), ...this.directories];
    const openUnit = (path: string): DwarfContainer => openBinary(this.reopening(path), { path }).object;
    let packages: DwarfContainer[] | undefined;
    const openPackages = (): DwarfContainer[] => packagePaths(owners, folders).map((path) => this.open(path).object);
    return function* (reference: SplitUnitReference): Generator<DwarfContainer> {
      yield* given;
      packages ??= openPackages();
      yield* packages;
      for (const path of splitUnitPaths(reference, folders)) yield openUnit(path);
    };
  }

  // A program can have more `.dwo` files, and a thin archive more members, than a process may hold open.
  private reopening(path: string): ByteSource {
    return {
      byteLength: this.withSource(path, ({ byteLength }) => byteLength),
      read: (byteOffset: number, byteLength: number): Uint8Array =>
        this.withSource(path, (source) => source.read(byteOffset, byteLength)),
    };
  }

  private withSource<Result>(path: string, work: (source: ByteSource) => Result): Result {
    const source = withInput(path, () => this.openFile(path));
    try {
      return withInput(path, () => work(source));
    } finally {
      source.close();
    }
  }
}

function debugLinkOf({ path, object }: Binary): DebugLink | undefined {
  return object.format === "elf" ? withInput(path, () => object.debugLink()) : undefined;
}

function checksumOf(source: ByteSource): number {
  const { crc32 } = process.getBuiltinModule("node:zlib");
  let checksum = 0;
  for (let at = 0; at < source.byteLength; at += CHECKSUM_CHUNK_BYTES) {
    checksum = crc32(source.read(at, Math.min(CHECKSUM_CHUNK_BYTES, source.byteLength - at)), checksum);
  }
  return checksum;
}
