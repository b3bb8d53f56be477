import { BINARY_HEAD_BYTES, type Binary, isBinary, openBinary } from "@profkit/binary";
import { dsymContents } from "@profkit/macho-sections/node";
import { withInput } from "@profkit/primitives";
import type { CorrelationOptions } from "../counters/correlator.js";
import { diff } from "../diff.js";
import type { HeapReadOptions } from "../heap/heap-reader.js";
import { inspectOpened } from "../inspect/inspect.js";
import type { Comparison } from "../job/comparison.js";
import { type Inspection, newInspection } from "../job/inspection.js";
import type { LabelledInput } from "../job/job.js";
import type { DiffOptions, KindOption } from "../kinds.js";
import { bytesOf } from "../text/content.js";
import { DiskFinder, type SearchOptions } from "./binaries.js";
import { statusOf } from "./file-identity.js";
import { Files } from "./files.js";
import { filesUnder } from "./folders.js";
import { sumFiles } from "./merge-files.js";

/** The options of {@link readProfileAt}: those that the merge of a folder needs. */
export interface ReadOptions extends KindOption, CorrelationOptions, HeapReadOptions, SearchOptions {
  /** A file that the caller will write, and that is no input though it lie in the folder. */
  readonly output?: string;
}

/** The input that a path stands for: a file's or a stream's bytes, or the merge of the profiles in a folder. */
export async function readProfileAt(path: string, options: ReadOptions = {}): Promise<LabelledInput> {
  const { files = new Files() } = options;
  return { label: path, bytes: isFolder(path) ? await mergeFolder(path, options) : files.read(path) };
}

/** The same for a path that may hold a binary instead. That is read by position, and stays open. */
export async function readBinaryOrProfileAt(path: string, options: ReadOptions = {}): Promise<Binary | LabelledInput> {
  if (isFolder(path)) return readProfileAt(path, options);
  const source = (options.files ?? new Files()).open(path);
  return withInput(path, () => {
    if (isBinary(source.read(0, Math.min(BINARY_HEAD_BYTES, source.byteLength)))) return openBinary(source, { path });
    const bytes = source.read(0, source.byteLength);
    source.close();
    return { label: path, bytes };
  });
}

function isFolder(path: string): boolean {
  return path !== "-" && statusOf(path)?.isDirectory() === true;
}

// The caller's other options are for its own job, where a name such as `function` has another meaning.
async function mergeFolder(path: string, options: ReadOptions): Promise<Uint8Array> {
  const { kind, output, files, debugFileDirectory, onDiagnostic, onProgress, signal } = options;
  const { debugInfo, binaryFile, correlate, profiledBinary } = options;
  const binaries = { debugInfo, binaryFile, correlate, profiledBinary, debugFileDirectory };
  const lossless = { keepVtableSymbols: true, memprofFullSchema: true };
  let bytes: Uint8Array = new Uint8Array();
  await sumFiles(
    [path],
    { kind, output, files, onDiagnostic, onProgress, signal, ...binaries, ...lossless },
    {
      finish(merge): void {
        bytes = bytesOf(merge.write((found) => found.code === "unused-option" || onDiagnostic?.(found)));
      },
    },
  );
  return bytes;
}

/** What changed between the profiles at two paths. */
export async function diffFiles(
  older: string,
  newer: string,
  options: DiffOptions & SearchOptions = {},
): Promise<Comparison> {
  const inputs = [await readProfileAt(older, options), await readProfileAt(newer, options)] as const;
  const finder = new DiskFinder(options);
  try {
    return diff(...inputs, { ...options, finder });
  } finally {
    finder.close();
  }
}

/**
 * Inspects a file, or each binary of a dSYM bundle. A folder gives one inspection of itself, and one of each damaged
 * file in it. Throws only if a path cannot be read.
 */
export function inspectPath(path: string, options: SearchOptions = {}): Inspection[] {
  if (!isFolder(path)) return inspectFile(path, options);
  const bundled = dsymContents(path);
  if (bundled.length > 0) return bundled.flatMap((file) => inspectFile(file, options));
  const inside = filesUnder(path, []);
  const damaged = inside.flatMap((file) => inspectFile(file.path, options).filter(({ damage }) => damage));
  const contents = { files: inside.length, damagedFiles: new Set(damaged.map((found) => found.path)).size };
  return [
    { ...newInspection(path), kind: "folder", description: "folder", contents, next: "merge-folder" },
    ...damaged,
  ];
}

function inspectFile(path: string, options: SearchOptions): Inspection[] {
  const { files = new Files() } = options;
  const finder = new DiskFinder(options);
  let source: ReturnType<Files["open"]> | undefined;
  try {
    return inspectOpened(path, () => (source = files.open(path)), { ...options, finder });
  } finally {
    source?.close();
    finder.close();
  }
}
