import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { type Dwarf, type DwarfContainer, type DwarfOptions, openDwarf, type SplitUnitReference } from "@profkit/dwarf";
import { toByteSource } from "@profkit/primitives";
import { CommandError, withFile } from "../failure.js";
import { readInput } from "../io/input.js";
import { joinPath, pathFrom } from "../io/paths.js";
import { findDebugBinary, foldersOf, isRegularFile } from "./debug-files.js";
import { type Binary, binariesIn, openBinary } from "./open-binary.js";

/** The file that has a binary's DWARF, and that DWARF. Use it inside `withFile(path, ...)`. */
export interface DebugInfo extends Binary {
  readonly dwarf: Dwarf;
}

/** Opens a binary's DWARF, wherever it lies: within, in a debug file or dSYM, or split into `.dwo` and `.dwp` files. */
export function openDebugInfo(
  binary: Binary,
  directories: readonly string[] = [],
  options: Pick<DwarfOptions, "onMissingSplitUnit"> = {},
): DebugInfo {
  if (binary.object.type === "relocatable") {
    throw new CommandError(`${binary.path}: an object file, whose addresses are not final`, {
      remedy: "Pass the linked program or library.",
    });
  }
  const { path, object } = findDebugBinary(binary, directories);
  const findSplitFiles = splitFileFinder([binary.path, path], directories);
  return { path, object, dwarf: withFile(path, () => openDwarf(object, { ...options, findSplitFiles })) };
}

function splitFileFinder(owners: readonly string[], directories: readonly string[]): DwarfOptions["findSplitFiles"] {
  const folders = [...owners.flatMap(foldersOf), ...directories];
  const packageNames = owners
    .flatMap((path) => [basename(path), basename(path, ".debug")])
    .map((name) => `${name}.dwp`);
  let packages: DwarfContainer[] | undefined;

  return function* ({ name, compilationDirectory }: SplitUnitReference): Generator<DwarfContainer> {
    packages ??= existing(folders.flatMap((folder) => packageNames.map((each) => joinPath(folder, each)))).map(
      (path) => openBinary(path).object,
    );
    yield* packages;
    const asCompiled = pathFrom(compilationDirectory, name);
    const moved = folders.flatMap((folder) => [
      pathFrom(folder, asCompiled),
      joinPath(folder, name),
      joinPath(folder, basename(name)),
    ]);
    // Read whole and closed, since a program can have more of these than a process may hold open.
    for (const path of existing([asCompiled, ...moved])) {
      yield binariesIn(path, toByteSource(readInput(path)))[0].object;
    }
  };
}

function existing(paths: readonly string[]): string[] {
  return [...new Set(paths.filter(isRegularFile).map((path) => realpathSync.native(path)))];
}
