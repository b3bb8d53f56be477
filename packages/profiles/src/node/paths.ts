// After a link to a folder, `..` leads to the parent of its target. Node's `join`, `resolve` and `realpathSync` drop
// the two as text, and so can name another file than the system would.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** Joins parts of a path, and leaves any `..` to the system. */
export function joinPath(...parts: string[]): string {
  return parts.some((part) => part.includes("..")) ? parts.join(sep).replaceAll(sep + sep, sep) : join(...parts);
}

/** `path` itself if it is absolute, or else that path from `folder`. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : joinPath(folder, path);
}

/** Where a chain of links ends. Unlike realpath, this also follows a link whose target does not exist yet. */
export function followLinks(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(pathFrom(dirname(path), readlinkSync(path))) : path;
}

/** The one absolute name of a file that need not exist, in a folder that does. */
export function realPlaceOf(path: string): string {
  const target = followLinks(path);
  return join(realpathSync.native(dirname(target)), basename(target));
}

/** Whether `realPlaceOf(path)` is `place`. Most names differ, which spares resolving their folders. */
export function leadsTo(path: string, place: string): boolean {
  return basename(followLinks(path)) === basename(place) && realPlaceOf(path) === place;
}
