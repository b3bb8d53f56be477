import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";

/** The names of the TypeScript modules in `folder`: those in `wanted` or, if that is empty, all. */
export function chooseModules(folder: URL, wanted: readonly string[]): string[] {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  const known = files.filter((file) => file.endsWith(".ts")).map((file) => basename(file, ".ts"));
  const unknown = wanted.filter((name) => !known.includes(name));
  if (unknown.length > 0) throw new Error(`unknown name ${unknown.join(", ")}; choose from ${known.join(", ")}`);
  return wanted.length > 0 ? [...wanted] : known.sort();
}
