import { type Stats, statSync } from "node:fs";

const inputs = new Set<string>();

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
export function noteInput(stats: Stats): void {
  inputs.add(identityOf(stats));
}

export function isInput(stats: Stats): boolean {
  return inputs.has(identityOf(stats));
}
