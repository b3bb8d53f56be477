// Where the files that belong to a binary may lie. Each function gives files that exist, the likeliest first.
import { basename } from "node:path";
import type { SplitUnitReference } from "@profkit/dwarf";
import type { DebugLink } from "@profkit/elf-sections";
import { dsymsBeside } from "@profkit/macho-sections/node";
import { toHex } from "@profkit/primitives";
import type { Binary } from "../binary.js";
import { existingFiles, foldersOf, isRegularFile, joinPath, pathFrom } from "./paths.js";

/** Where distributions install debug files. It is searched when the user names no directory. */
const SYSTEM_DEBUG_DIRECTORY = "/usr/lib/debug";

/** `DIR/.build-id/ab/cdef.debug`, then the same without `.debug`. */
export function buildIdPaths(buildId: Uint8Array, directories: readonly string[]): string[] {
  const hex = toHex(buildId);
  return orSystemDirectory(directories)
    .map((directory) => joinPath(directory, ".build-id", hex.slice(0, 2), hex.slice(2)))
    .flatMap((path) => [`${path}.debug`, path])
    .filter(isRegularFile);
}

/** What a binary's build id, its debug link and its name lead to. */
export function debugFilePaths(
  { path, object }: Binary,
  link: DebugLink | undefined,
  directories: readonly string[],
): Set<string> {
  const paths = object.buildId ? buildIdPaths(object.buildId, directories) : [];
  if (link) {
    // The places that GDB tries, and then the directories themselves.
    const folders = foldersOf(path).flatMap((folder) => [
      folder,
      joinPath(folder, ".debug"),
      ...orSystemDirectory(directories).map((directory) => joinPath(directory, folder)),
    ]);
    paths.push(...[...folders, ...directories].map((folder) => joinPath(folder, link.fileName)).filter(isRegularFile));
  }
  if (object.format === "macho") {
    const namesakes = [path, ...directories.map((directory) => joinPath(directory, basename(path)))];
    paths.push(...namesakes.flatMap(dsymsBeside));
  }
  return new Set(paths);
}

/** The `.dwp` files named after a binary or its debug file. */
export function packagePaths(owners: readonly string[], folders: readonly string[]): string[] {
  const names = owners.flatMap((path) => [basename(path), basename(path, ".debug")]).map((name) => `${name}.dwp`);
  return existingFiles(folders.flatMap((folder) => names.map((name) => joinPath(folder, name))));
}

/** A `.dwo` file where it was compiled, or moved into one of the folders. */
export function splitUnitPaths(
  { name, compilationDirectory }: SplitUnitReference,
  folders: readonly string[],
): string[] {
  const asCompiled = pathFrom(compilationDirectory, name);
  const moved = folders.flatMap((folder) => [
    pathFrom(folder, asCompiled),
    joinPath(folder, name),
    joinPath(folder, basename(name)),
  ]);
  return existingFiles([asCompiled, ...moved]);
}

function orSystemDirectory(directories: readonly string[]): readonly string[] {
  return directories.length > 0 ? directories : [SYSTEM_DEBUG_DIRECTORY];
}
