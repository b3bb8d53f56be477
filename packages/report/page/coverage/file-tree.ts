import type { Summary, Tally } from "@profkit/coverage";
import type { ListedFile } from "../../src/coverage/site-data.js";
import { groupBy, sumOf } from "../collections.js";

export type Measure = keyof Summary | "changed";

// A URL cannot hold the lone surrogate that stands for a byte that is not UTF-8.
const STRAY_BYTE = /\p{Cs}/gu;

/** A file or a folder. */
export interface Entry {
  /** From the folder that all files share. A folder's ends with a slash. */
  readonly path: string;
  /** The end of the path that its parent does not show. */
  readonly name: string;
  readonly files: readonly ListedFile[];
  readonly children: readonly Entry[];
}

/** The files of a report, by their paths below the folder that they all share. */
export class FileTree {
  readonly root: string;
  private readonly paths: Map<ListedFile, string>;

  constructor(files: readonly ListedFile[]) {
    const paths = distinct(files.map(({ path }) => path.replaceAll("\\", "/").replace(STRAY_BYTE, "\ufffd")));
    this.root = sharedFolder(paths);
    this.paths = new Map(files.map((file, at) => [file, paths[at].slice(this.root.length)]));
  }

  pathOf(file: ListedFile): string {
    return this.paths.get(file) ?? "";
  }

  fileAt(path: string): ListedFile | undefined {
    return [...this.paths.keys()].find((file) => this.pathOf(file) === path);
  }

  flat(files: readonly ListedFile[]): Entry[] {
    return files.map((file) => ({ path: this.pathOf(file), name: this.pathOf(file), files: [file], children: [] }));
  }

  /** A folder that holds only another folder shares its row. */
  nested(files: readonly ListedFile[], parent = ""): Entry[] {
    const nextPart = (file: ListedFile): string => /^[^/]*\/?/.exec(this.pathOf(file).slice(parent.length))?.[0] ?? "";
    return Array.from(groupBy(files, nextPart), ([part, inside]) => {
      if (!part.endsWith("/")) return { path: parent + part, name: part, files: inside, children: [] };
      const path = sharedFolder(inside.map((file) => this.pathOf(file)));
      return { path, name: path.slice(parent.length), files: inside, children: this.nested(inside, path) };
    });
  }
}

export function tallyOf(files: readonly ListedFile[], measure: Measure): Tally {
  const tallies = files.flatMap((file) => (measure === "changed" ? file.changed : file.summary[measure]) ?? []);
  return { covered: sumOf(tallies, ({ covered }) => covered), total: sumOf(tallies, ({ total }) => total) };
}

/** A path is its file's address, so one that repeats gets a number. */
function distinct(paths: readonly string[]): string[] {
  const taken = new Set(paths);
  const copies = new Map<string, number>();
  return paths.map((path) => {
    let copy = (copies.get(path) ?? 0) + 1;
    while (copy > 1 && taken.has(`${path} (${copy})`)) copy++;
    copies.set(path, copy);
    return copy === 1 ? path : `${path} (${copy})`;
  });
}

function sharedFolder(paths: readonly string[]): string {
  let folder = paths[0]?.replace(/[^/]*$/, "") ?? "";
  for (const path of paths) while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}
