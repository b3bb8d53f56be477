import { fstatSync, statSync } from "node:fs";
import { FormatError, U64_MAX } from "@profkit/primitives";
import { OptionError } from "../job/job.js";
import { type FileStatus, identityOf, isSameFile } from "./file-identity.js";
import type { Files } from "./files.js";
import { filesUnder } from "./folders.js";
import { readInputList } from "./name-files.js";

/** A file, a folder, a pipe or standard input (`-`), alone or with a number that multiplies its counts. */
export type PathInput = string | { readonly path: string; readonly weight: bigint | number };

/** One file or stream to merge. */
export interface MergeInput {
  readonly path: string;
  readonly weight: bigint;
  /** The size on disk; undefined for a stream, which can be read only once. */
  readonly byteLength?: number;
  /** Equal for the inputs that are one file. */
  readonly identity?: string;
  /** It is a file that was given by its name, and not found in a folder. */
  readonly isNamed?: boolean;
}

/** The options that say which files a job reads. */
export interface InputOptions {
  /** Files that list more inputs, one `PATH` or `WEIGHT,PATH` a line. */
  readonly inputFiles?: readonly string[];
  /** It is no input, though it lie in a folder of them. */
  readonly output?: string;
  /** Where to write, as JSON, what became of each input. It is written whether or not the merge succeeds. */
  readonly report?: string;
}

/** Every input, in order, and then those of the lists. Folders are replaced by their files. */
export function listInputs(given: readonly PathInput[], options: InputOptions, files: Files): MergeInput[] {
  const { inputFiles = [], output, report } = options;
  const named = [...given.map(weighted), ...inputFiles.flatMap((list) => readInputList(list, files))];
  if ([...inputFiles, ...named.map(({ path }) => path)].filter((path) => path === "-").length > 1) {
    throw new FormatError({ code: "unsupported", message: "standard input (-) can be read only once" });
  }
  if (report !== undefined && named.some(({ path }) => isSameFile(path, report))) {
    throw new OptionError("report", `names an input, ${report}`);
  }
  const file = (path: string, weight: bigint, stats: FileStatus): MergeInput => {
    files.noteInput(path, stats);
    return { path, weight, byteLength: Number(stats.size), identity: identityOf(stats) };
  };
  return named.flatMap(({ path, weight }) => {
    const stats = path === "-" ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
    if (path === "-" || !(stats.isFile() || stats.isDirectory())) return { path, weight, identity: identityOf(stats) };
    if (stats.isFile()) return { ...file(path, weight, stats), isNamed: true };
    return filesUnder(path, [output, report]).map((found) => file(found.path, weight, found.stats));
  });
}

function weighted(input: PathInput): MergeInput {
  const { path, weight } = typeof input === "string" ? { path: input, weight: 1n } : input;
  if (!(weight >= 1 && weight <= U64_MAX)) throw new RangeError("weight must be from 1 to 2^64 - 1");
  return { path, weight: BigInt(weight) };
}
