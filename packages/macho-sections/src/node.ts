import { existsSync, readdirSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";

/** The Mach-O files in a dSYM bundle, sorted. Empty if the path is not such a bundle. */
export function dsymContents(bundlePath: string): string[] {
  const folder = join(bundlePath, "Contents", "Resources", "DWARF");
  if (!existsSync(folder)) return [];
  // The Finder and archivers leave hidden files in bundles.
  const names = readdirSync(folder).filter((name) => !name.startsWith("."));
  return names.sort().map((name) => join(folder, name));
}

/**
 * The dSYM bundles that may describe a binary, nearest first: `prog.dSYM`, then `My.app.dSYM` for a binary that lies
 * inside `My.app` or a framework. Compare UUIDs before trusting one.
 */
export function dsymsBeside(binaryPath: string): string[] {
  const owners = [binaryPath];
  for (let folder = dirname(resolve(binaryPath)); folder !== dirname(folder); folder = dirname(folder)) {
    if (extname(folder) !== "") owners.push(folder);
  }
  return owners.map((owner) => `${owner}.dSYM`).filter((path) => existsSync(path));
}
