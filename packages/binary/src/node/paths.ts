import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";

/** Joins parts of a path, and leaves any `..` to the system: after a link, it leads to the parent of the target. */
export function joinPath(...parts: string[]): string {
  return parts.some((part) => part.includes("..")) ? parts.join(sep).replaceAll(sep + sep, sep) : join(...parts);
}

/** `path` itself if it is absolute, or else that path from `folder`. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : joinPath(folder, path);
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

/** Those of the paths that are files, each once. */
export function existingFiles(paths: readonly string[]): string[] {
  return [...new Set(paths.filter(isRegularFile).map((path) => realpathSync.native(path)))];
}
