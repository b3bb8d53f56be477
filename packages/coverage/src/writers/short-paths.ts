import { cleanPath } from "@profkit/coverage-mapping/internal";

/** The folder, with its last separator, that holds all the paths. */
export function commonFolder(paths: readonly string[]): string {
  let folder = paths[0] ?? "";
  for (const path of paths) {
    let length = 0;
    while (length < folder.length && folder[length] === path[length]) length++;
    folder = folder.slice(0, length);
  }
  return folder.slice(0, Math.max(folder.lastIndexOf("/"), folder.lastIndexOf("\\")) + 1);
}

/** The paths without the folder that they share. A single path stays whole. */
export function shortPaths(paths: readonly string[]): string[] {
  const { length } = paths.length > 1 ? commonFolder(paths) : "";
  return paths.map((path) => cleanPath(path.slice(length)));
}
