import { type Stats, statSync } from "node:fs";

/** From a file's identity to the path that it was read by. */
const inputs = new Map<string, string>();

/** Equal for all the paths and links that lead to one file. */
export function identityOf({ dev, ino }: Stats): string {
  return `${dev}:${ino}`;
}

/** Whether two paths exist and lead to one file. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => statSync(path, { throwIfNoEntry: false }));
  return first !== undefined && second !== undefined && identityOf(first) === identityOf(second);
}

/** Notes that the command reads a file, so that no output replaces it by mistake. */
export function noteInput(path: string, stats: Stats): void {
  inputs.set(identityOf(stats), path);
}

/** The path that a file was read by, if it was. A deleted input no longer counts: a new file can be given its inode. */
export function inputPathOf(stats: Stats): string | undefined {
  const path = inputs.get(identityOf(stats));
  if (path === undefined || path === "-") return path;
  const current = statSync(path, { throwIfNoEntry: false });
  return current && identityOf(current) === identityOf(stats) ? path : undefined;
}
