import type { SourceFile } from "./die-reader.js";

const ABSOLUTE = /^(\/|\\\\|[A-Za-z]:[\\/])/;

/** `isInRoot` is for directory 0: the compilation directory, which DWARF 5 repeats in the table. */
export function resolveFile(
  name: string,
  directory: string | undefined,
  isInRoot: boolean,
  compilationDirectory: string,
): SourceFile {
  if (isInRoot) return { path: joinPath(directory ?? compilationDirectory, name), relativePath: name };
  const relativePath = joinPath(directory ?? "", name);
  return { path: joinPath(compilationDirectory, relativePath), relativePath };
}

function joinPath(directory: string, path: string): string {
  if (directory === "" || ABSOLUTE.test(path)) return path;
  return directory.endsWith("/") ? directory + path : `${directory}/${path}`;
}
