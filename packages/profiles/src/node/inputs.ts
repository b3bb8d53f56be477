import { fstatSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { FormatError, U64_MAX } from "@profkit/primitives";
import { OptionError } from "../job/job.js";
import { hasArchiveName } from "./archives/formats.js";
import { type FileStatus, identityOf, isSameFile, statusOf } from "./file-identity.js";
import type { Files } from "./files.js";
import { filesUnder } from "./folders.js";
import type { Inclusion } from "./globs.js";
import { readInputList } from "./name-files.js";

/**
 * A file, a folder, an archive, a pattern such as `runs/*.profraw`, a pipe or standard input (`-`); alone, or with a
 * number that multiplies its counts.
 */
export type PathInput = string | { readonly path: string; readonly weight: bigint | number };

/** One file or stream to merge. */
export interface MergeInput {
  readonly path: string;
  readonly weight: bigint;
  /** The size of a file that is to be read whole; undefined for a stream or an archive. */
  readonly byteLength?: number;
  /** Equal for the inputs that are one file. */
  readonly identity?: string;
  /** It is a file that was given by its name, and not found in a folder or by a pattern. */
  readonly isNamed?: boolean;
  /** It is a file with the name of an archive. */
  readonly isArchive?: boolean;
}

/** The options that say which files a job reads. */
export interface InputOptions {
  /** Files that list more inputs, one `PATH` or `WEIGHT,PATH` a line. */
  readonly inputFiles?: readonly string[];
  /** Of folders and archives, takes only the files that match one of these patterns. */
  readonly include?: readonly string[];
  /** It is no input, though it lie in a folder of them. */
  readonly output?: string;
  /** Where to write, as JSON, what became of each input. It is written whether or not the merge succeeds. */
  readonly report?: string;
}

/** A job's inputs, and the choice that is still to be made among the members of its archives. */
export interface Listing {
  readonly inputs: readonly MergeInput[];
  readonly inclusion: Inclusion | undefined;
}

const GLOB_CHARACTERS = /[*?[{]/;

/** Every input, in order, and then those of the lists. Folders and patterns are replaced by their files. */
export async function listInputs(given: readonly PathInput[], options: InputOptions, files: Files): Promise<Listing> {
  const { inputFiles = [], include, output, report } = options;
  const named = [...given.map(weighted), ...inputFiles.flatMap((list) => readInputList(list, files))];
  checkNames(named, options);
  const inclusion = include && new (await import("./globs.js")).Inclusion(include);
  const inputs: MergeInput[] = [];
  const addFile = (input: MergeInput, stats: FileStatus): void => {
    const size = hasArchiveName(input.path) ? { isArchive: true } : { byteLength: Number(stats.size) };
    files.noteInput(input.path, stats);
    inputs.push({ ...input, ...size, identity: identityOf(stats) });
  };
  for (const { path, weight } of named) {
    if (isPattern(path)) {
      for (const match of await matchesOf(path)) addFound(match, weight);
      continue;
    }
    const stats = path === "-" ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
    if (path === "-" || !(stats.isFile() || stats.isDirectory()))
      inputs.push({ path, weight, identity: identityOf(stats) });
    else if (stats.isFile()) addFile({ path, weight, isNamed: true }, stats);
    else addFound(path, weight);
  }
  return { inputs, inclusion };

  function addFound(root: string, weight: bigint): void {
    for (const { path, stats } of filesUnder(root, [output, report])) {
      const isTaken = !inclusion || path === root || hasArchiveName(path);
      if (isTaken || inclusion.takes(relative(root, path).replaceAll(sep, "/"))) addFile({ path, weight }, stats);
    }
  }
}

/** Whether a path is a pattern that no shell has expanded. A file that has such a name is that file. */
export function isPattern(path: string): boolean {
  return GLOB_CHARACTERS.test(path) && statusOf(path) === undefined;
}

/** The paths that match a pattern. Having none is an error. */
export async function matchesOf(pattern: string): Promise<string[]> {
  const paths = (await import("./globs.js")).expandGlob(pattern);
  if (paths.length > 0) return paths;
  throw new FormatError({ code: "missing", message: "no such file, and none matches it as a pattern", input: pattern });
}

function checkNames(named: readonly MergeInput[], { inputFiles = [], report }: InputOptions): void {
  if ([...inputFiles, ...named.map(({ path }) => path)].filter((path) => path === "-").length > 1) {
    throw new FormatError({ code: "unsupported", message: "standard input (-) can be read only once" });
  }
  if (report !== undefined && named.some(({ path }) => isSameFile(path, report))) {
    throw new OptionError("report", `names an input, ${report}`);
  }
}

function weighted(input: PathInput): MergeInput {
  const { path, weight } = typeof input === "string" ? { path: input, weight: 1n } : input;
  if (!(weight >= 1 && weight <= U64_MAX)) throw new RangeError("weight must be from 1 to 2^64 - 1");
  return { path, weight: BigInt(weight) };
}
