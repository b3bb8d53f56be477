import { type Binary, openBinaries, openBinary } from "@profkit/binary";
import { hasDwarf, type IndexedDwarf, openDwarf } from "@profkit/dwarf";
import { FormatError, withInput } from "@profkit/primitives";
import { type Input, plainInput } from "./job.js";

/** A binary's bytes or, in the jobs of `@profkit/profiles/node`, its path. */
export type BinaryInput = Input | string;

/** A shared library, by the name that loads it. */
export interface Library {
  readonly name: string;
  /** The file of that name, if one was found. It may be of another build. */
  readonly binary?: Binary;
}

/** Opens binaries by their paths, and finds the files that belong to them. */
export interface BinaryFinder {
  /** Each object at a path. */
  openAll(path: string): Binary[];
  /** The only object at a path. */
  open(path: string): Binary;
  /** Whether the user named folders to search. Throws if one of them is none. */
  searchesDirectories(): boolean;
  /** The binaries that are filed under a build id. */
  findByBuildId(buildId: Uint8Array): Iterable<Binary>;
  /** The binary itself or a debug file of its build, whichever first `has` what is wanted. */
  findCompanion(binary: Binary, has: (candidate: Binary) => boolean): Binary | undefined;
  /** The shared libraries that a binary may load. */
  findLibraries(binary: Binary): Library[];
  /** The file that has a binary's DWARF, and that DWARF. */
  openDebugInfo(binary: Binary): Binary & { readonly dwarf: IndexedDwarf };
}

/** The option of the jobs that read binaries. */
export interface FinderOption {
  /** `@profkit/profiles/node` sets this. Without it, each binary must hold its own debug info. */
  readonly finder?: BinaryFinder;
}

const NO_FILES: BinaryFinder = {
  openAll: refusePath,
  open: refusePath,
  searchesDirectories: () => false,
  findByBuildId: () => [],
  findLibraries: () => [],
  findCompanion: (binary, has) => (has(binary) ? binary : undefined),
  openDebugInfo: (binary) =>
    withInput(binary.path, () => {
      if (hasDwarf(binary.object)) return { ...binary, dwarf: openDwarf(binary.object) };
      const remedy = "Compile with -g, and pass the binary as it was before stripping, or its debug file.";
      throw new FormatError({ code: "missing", message: "has no debug info", remedy });
    }),
};

function refusePath(path: string): never {
  throw new TypeError(`${path}: only the jobs of @profkit/profiles/node take paths`);
}

export function finderOf({ finder }: FinderOption): BinaryFinder {
  return finder ?? NO_FILES;
}

/** Every object in some binaries, each of which counts once. */
export function openEach(inputs: readonly BinaryInput[] | undefined, options: FinderOption): Binary[] {
  return [...new Set(inputs)].flatMap((input) => {
    if (typeof input === "string") return finderOf(options).openAll(input);
    const { bytes, label } = plainInput(input, "the binary");
    return openBinaries(bytes, { path: label });
  });
}

/** The object in a binary that must hold exactly one. */
export function openOne(input: BinaryInput, options: FinderOption): Binary {
  if (typeof input === "string") return finderOf(options).open(input);
  const { bytes, label } = plainInput(input, "the binary");
  return openBinary(bytes, { path: label });
}
