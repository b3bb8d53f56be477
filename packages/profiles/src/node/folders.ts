import { existsSync, readdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import { FormatError } from "@profkit/primitives";
import { type FileStatus, identityOf, statusOf } from "./file-identity.js";
import { isLeftover } from "./output.js";
import { joinPath } from "./paths.js";
import { unlessGone } from "./system-errors.js";

/** Where a watch keeps the files that it is about to count and delete, inside the watched folder. */
export const STATE_FOLDER = ".profkit-watch";

const NOT_UTF8 = "\ufffd";

/**
 * The regular files below a folder, in the order of their names, without the files that this run writes. In a folder
 * that is `changing`, an entry that has gone by the time it is looked at is no error. `onEntry` sees each path below it.
 */
export function filesUnder(
  folder: string,
  written: readonly (string | undefined)[],
  { changing = false, onEntry }: { readonly changing?: boolean; readonly onEntry?: (path: string) => void } = {},
): { path: string; stats: FileStatus }[] {
  const existing = written.flatMap((path) => (path && statusOf(path)) || []);
  // Folders join this set as they are entered, so that a link cannot lead in a circle.
  const passedOver = new Set(existing.map(identityOf));
  const look = <T>(work: () => T): T | undefined => (changing ? unlessGone(work) : work());
  const files: { path: string; stats: FileStatus }[] = [];
  const visit = (path: string): void => {
    if (path.includes(NOT_UTF8) && !existsSync(path)) {
      const message = "the name is not UTF-8";
      throw new FormatError({ code: "unsupported", message, remedy: "Rename the file.", input: path });
    }
    const stats = look(() => statSync(path, { bigint: true }));
    if (!stats || passedOver.has(identityOf(stats))) return;
    if (path !== folder) onEntry?.(path);
    if (stats.isFile()) files.push({ path, stats });
    if (!stats.isDirectory()) return;
    if (basename(path) === STATE_FOLDER) throw unfinishedWatch(path);
    passedOver.add(identityOf(stats));
    // Joining takes as long as examining a file, so it is done once. Only `..` in a name changes the result.
    const prefix = joinPath(path, "_").slice(0, -1);
    for (const name of look(() => readdirSync(path).sort()) ?? []) {
      if (!isLeftover(name)) visit(name.includes("..") ? joinPath(path, name) : prefix + name);
    }
  };
  visit(folder);
  return files;
}

/** The error for a folder in which a watch has left its state. */
export function unfinishedWatch(stateFolder: string): FormatError {
  return new FormatError({
    code: "missing",
    message: "a watch that deletes its inputs is running here, or was killed",
    remedy: "Some counts are only in its output. Let it finish first.",
    remedyCode: "finish-watch",
    input: stateFolder,
  });
}
