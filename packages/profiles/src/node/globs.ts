import { readdirSync } from "node:fs";
import { parse, sep } from "node:path";
import picomatch from "picomatch";
import { isFolder, statusOf } from "./file-identity.js";
import { isLeftover } from "./output.js";
import { joinPath } from "./paths.js";

/** The paths that a shell's pattern stands for, in order. `**` is any number of folders. */
export function expandGlob(pattern: string): string[] {
  const { root } = parse(pattern);
  const parts = pattern.slice(root.length).split(sep === "/" ? "/" : /[\\/]/);
  // Folders are walked anyway, so a final `**` must not name their files a second time.
  if (parts.at(-1) === "**") parts.splice(-1, 1, "*");
  return [...new Set(parts.filter(Boolean).reduce(matchesBelow, [root || "."]))].sort();
}

function matchesBelow(paths: readonly string[], part: string): string[] {
  const folders = paths.filter(isFolder);
  if (part === "**") return folders.flatMap(foldersBelow);
  if (!picomatch.scan(part).isGlob) return folders.map((folder) => joinPath(folder, part)).filter(statusOf);
  const matches = picomatch(part, { nonegate: true });
  return folders.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (matches(name) && !isLeftover(name) ? joinPath(folder, name) : [])),
  );
}

// As in a shell, this enters neither links nor hidden folders.
function foldersBelow(folder: string): string[] {
  const inner = readdirSync(folder, { withFileTypes: true }).filter((it) => it.isDirectory() && it.name[0] !== ".");
  return [folder, ...inner.flatMap(({ name }) => foldersBelow(joinPath(folder, name)))];
}

/** The patterns that pick files from folders and archives. One with no slash is for a file's name, at any depth. */
export class Inclusion {
  private readonly patterns: readonly { readonly text: string; readonly matches: (path: string) => boolean }[];
  private readonly used = new Set<string>();

  constructor(patterns: readonly string[]) {
    this.patterns = patterns.filter(Boolean).map((text) => {
      const matches = picomatch(text, { dot: true });
      return { text, matches: text.includes("/") ? matches : (path) => matches(path.slice(path.lastIndexOf("/") + 1)) };
    });
  }

  /** `path` counts from the folder or archive, and has slashes. */
  takes(path: string): boolean {
    const matching = this.patterns.filter(({ matches }) => matches(path));
    for (const { text } of matching) this.used.add(text);
    return matching.length > 0 || this.patterns.length === 0;
  }

  /** The patterns that have matched nothing so far. */
  unused(): string[] {
    return this.patterns.map(({ text }) => text).filter((text) => !this.used.has(text));
  }
}
