import { realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { crc32 } from "node:zlib";
import { hasDwarf } from "@profkit/dwarf";
import type { DebugLink } from "@profkit/elf-sections";
import { dsymsBeside } from "@profkit/macho-sections/node";
import { toHex } from "@profkit/primitives";
import { CommandError, withFile } from "../failure.js";
import { readChunks } from "../io/input.js";
import { joinPath } from "../io/paths.js";
import { type Binary, openBinaries } from "./open-binary.js";

/** Where distributions install debug files. It is searched when the user names no directory. */
const SYSTEM_DEBUG_DIRECTORY = "/usr/lib/debug";

/** The binaries filed under a build id: `DIR/.build-id/ab/cdef.debug`, then the same without `.debug`. */
export function* findByBuildId(buildId: Uint8Array, directories: readonly string[]): Generator<Binary> {
  for (const path of buildIdPaths(buildId, directories).filter(isRegularFile)) {
    yield* openBinaries(path).filter((binary) => buildIdOf(binary) === toHex(buildId));
  }
}

/**
 * The file that has a binary's DWARF: the binary itself, or else what its debug link, its dSYM or its build id leads
 * to. A file from another build is passed over. Having none is an error.
 */
export function findDebugBinary(binary: Binary, directories: readonly string[] = []): Binary {
  if (hasDwarf(binary.object)) return binary;
  const link = withFile(binary.path, () => (binary.object.format === "elf" ? binary.object.debugLink() : undefined));
  let stale: Binary | undefined;
  for (const path of new Set(debugFilePaths(binary, link, directories))) {
    for (const candidate of openBinaries(path).filter(({ object }) => hasDwarf(object))) {
      if (isSameBuild(binary, candidate, link)) return candidate;
      stale ??= candidate;
    }
  }
  throw stale ? staleDebugFile(binary, stale) : noDebugInfo(binary, link);
}

/** The build id or UUID in hex. */
export function buildIdOf({ object }: Binary): string | undefined {
  return object.buildId && toHex(object.buildId);
}

/** The folder that a file is named in and, if that name is a link, the folder that it really lies in. */
export function foldersOf(path: string): string[] {
  return isRegularFile(path) ? [dirname(path), dirname(realpathSync.native(path))] : [];
}

/** False for any path that cannot be examined: these come out of binaries, and can be anything. */
export function isRegularFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function orSystemDirectory(directories: readonly string[]): readonly string[] {
  return directories.length > 0 ? directories : [SYSTEM_DEBUG_DIRECTORY];
}

function buildIdPaths(buildId: Uint8Array, directories: readonly string[]): string[] {
  const hex = toHex(buildId);
  return orSystemDirectory(directories)
    .map((directory) => joinPath(directory, ".build-id", hex.slice(0, 2), hex.slice(2)))
    .flatMap((path) => [`${path}.debug`, path]);
}

function debugFilePaths(binary: Binary, link: DebugLink | undefined, directories: readonly string[]): string[] {
  const { path, object } = binary;
  const paths = object.buildId ? buildIdPaths(object.buildId, directories) : [];
  if (link) {
    // The places that GDB tries, and then the directories themselves.
    const folders = foldersOf(path).flatMap((folder) => [
      folder,
      joinPath(folder, ".debug"),
      ...orSystemDirectory(directories).map((directory) => joinPath(directory, folder)),
    ]);
    paths.push(...[...folders, ...directories].map((folder) => joinPath(folder, link.fileName)));
  }
  const files = paths.filter(isRegularFile);
  if (object.format === "elf") return files;
  const namesakes = [path, ...directories.map((directory) => joinPath(directory, basename(path)))];
  return [...files, ...namesakes.flatMap(dsymsBeside)];
}

function isSameBuild(binary: Binary, candidate: Binary, link: DebugLink | undefined): boolean {
  if (binary.object.buildId) return buildIdOf(binary) === buildIdOf(candidate);
  let checksum = 0;
  for (const chunk of readChunks(candidate.path)) checksum = crc32(chunk, checksum);
  return checksum === link?.crc32;
}

function staleDebugFile(binary: Binary, stale: Binary): CommandError {
  const evidence = binary.object.buildId
    ? `its build id is ${buildIdOf(stale) ?? "absent"}, not ${buildIdOf(binary)}`
    : "its checksum is not the one that the binary gives";
  return new CommandError(`${binary.path}: the debug file ${stale.path} is from another build: ${evidence}`, {
    remedy: "Use the debug file that was made from this binary.",
  });
}

function noDebugInfo({ path, object }: Binary, link: DebugLink | undefined): CommandError {
  if (link) {
    return new CommandError(`${path}: its debug file, ${link.fileName}, was not found`, {
      remedy: "Put that file beside the binary, or pass it in place of the binary.",
    });
  }
  return new CommandError(`${path}: has no debug info`, {
    remedy:
      object.format === "macho"
        ? "Compile with -g and run dsymutil on the binary, or pass its dSYM bundle."
        : "Compile with -g, and pass the binary as it was before stripping, or its debug file.",
  });
}
