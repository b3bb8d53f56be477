import { BINARY_HEAD_BYTES, type Binary, isBinary, openBinary } from "@profkit/binary";
import { type Diagnostic, FormatError, withInput } from "@profkit/primitives";
import type { CorrelationOptions } from "../counters/correlator.js";
import { diff } from "../diff.js";
import type { HeapReadOptions } from "../heap/heap-reader.js";
import { isHeapProfile } from "../heap/load.js";
import type { Comparison } from "../job/comparison.js";
import type { LabelledInput } from "../job/job.js";
import type { DiffOptions, KindOption } from "../kinds.js";
import { bytesOf } from "../text/content.js";
import { archiveFormatOf, hasArchiveName } from "./archives/formats.js";
import { DiskFinder, type SearchOptions } from "./binaries.js";
import { isFolder, statusOf } from "./file-identity.js";
import { Files } from "./files.js";
import { diffIndexedFiles } from "./indexed-files.js";
import { type InputOptions, isPattern } from "./inputs.js";
import { sumFiles } from "./merge-files.js";

/** The options of {@link readProfileAt}: those that the merge of a folder needs. */
export interface ReadOptions
  extends KindOption,
    CorrelationOptions,
    HeapReadOptions,
    SearchOptions,
    Pick<InputOptions, "include" | "output"> {}

/** The input that a path stands for: a file's or a stream's bytes, or the merge of a folder, an archive or a pattern. */
export async function readProfileAt(path: string, options: ReadOptions = {}): Promise<LabelledInput> {
  const { files = new Files() } = options;
  if (!holdsMany(path) && !hasArchiveName(path)) return asProfile(path, files.read(path), options);
  return mergeAll(path, options);
}

/** The same for a path that may hold a binary instead. That is read by position, and stays open. */
export async function readBinaryOrProfileAt(path: string, options: ReadOptions = {}): Promise<Binary | LabelledInput> {
  if (holdsMany(path) || hasArchiveName(path)) return readProfileAt(path, options);
  const source = (options.files ?? new Files()).open(path);
  return withInput(path, () => {
    if (isBinary(source.read(0, Math.min(BINARY_HEAD_BYTES, source.byteLength)))) return openBinary(source, { path });
    const bytes = source.read(0, source.byteLength);
    source.close();
    return asProfile(path, bytes, options);
  });
}

function holdsMany(path: string): boolean {
  return isFolder(path) || isPattern(path);
}

/** The same for a file whose bytes have been read. */
async function asProfile(path: string, bytes: Uint8Array, options: ReadOptions): Promise<LabelledInput> {
  if (!archiveFormatOf(bytes)) return { label: path, bytes };
  if (path !== "-" && statusOf(path)?.isFile()) return mergeAll(path, options);
  const remedy = "Save it to a file, or merge it first.";
  throw new FormatError({ code: "unsupported", message: "an archive in a stream", remedy, input: path });
}

// The caller's other options are for its own job, where a name such as `function` has another meaning.
async function mergeAll(path: string, options: ReadOptions): Promise<LabelledInput> {
  const { kind, include, output, files, debugFileDirectory, onDiagnostic, onProgress, signal } = options;
  const { debugInfo, binaryFile, correlate, profiledBinary, everyByte } = options;
  const binaries = { debugInfo, binaryFile, correlate, profiledBinary, debugFileDirectory, everyByte };
  const lossless = { keepVtableSymbols: true, memprofFullSchema: true };
  // The binaries may be those of two folders, and no compiler will read this merge.
  const report = (found: Diagnostic): unknown =>
    /^unused-(option|binary)$/.test(found.code) || found.remedyCode === "name-release" || onDiagnostic?.(found);
  let merged: LabelledInput | undefined;
  await sumFiles(
    [path],
    { kind, include, output, files, onDiagnostic, onProgress, signal, ...binaries, ...lossless },
    {
      finish(merge): void {
        const bytes = bytesOf(merge.write(report));
        const loaded = everyByte && isHeapProfile(bytes) ? merge.profile(report) : undefined;
        merged = { label: path, bytes, heap: loaded?.kind === "heap" ? loaded : undefined };
      },
    },
  );
  return merged as LabelledInput;
}

/** What changed between the profiles at two paths. */
export async function diffFiles(
  older: string,
  newer: string,
  options: DiffOptions & ReadOptions = {},
): Promise<Comparison> {
  const indexed = (options.kind ?? "instrumentation") === "instrumentation" && diffIndexedFiles(older, newer, options);
  if (indexed) return indexed;
  const reading = { everyByte: true, ...options };
  const inputs = [await readProfileAt(older, reading), await readProfileAt(newer, reading)] as const;
  const finder = new DiskFinder(options);
  try {
    return diff(...inputs, { ...options, finder });
  } finally {
    finder.close();
  }
}
