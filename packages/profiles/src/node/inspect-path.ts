import { dsymContents } from "@profkit/macho-sections/node";
import type { FileSource } from "@profkit/primitives/node";
import { inspect, inspectOpened } from "../inspect/inspect.js";
import { type Inspection, newInspection, recordingDamage } from "../job/inspection.js";
import { MAX_INPUT_BYTES } from "../job/job.js";
import { DiskFinder, type SearchOptions } from "./binaries.js";
import { isFolder } from "./file-identity.js";
import { Files } from "./files.js";
import type { Inclusion } from "./globs.js";
import { type InputOptions, isPattern, listInputs, type MergeInput, matchesOf } from "./inputs.js";
import { readShardReport } from "./shard-reports.js";
import { visitFiles } from "./unpacking.js";

/** The options of {@link inspectPath}. */
export interface InspectPathOptions extends SearchOptions, Pick<InputOptions, "include"> {}

type Options = InspectPathOptions & { readonly files: Files };

/**
 * Inspects a file, each binary of a dSYM bundle, or each match of a pattern. A folder or an archive gives one inspection
 * of itself, and one of each damaged file in it. Throws only if a path cannot be read.
 */
export async function inspectPath(path: string, given: InspectPathOptions = {}): Promise<Inspection[]> {
  const options = { ...given, files: given.files ?? new Files() };
  const parts = isPattern(path) ? await matchesOf(path) : isFolder(path) ? dsymContents(path) : [];
  const all: Inspection[][] = [];
  for (const part of parts) all.push(await inspectPath(part, options));
  if (parts.length > 0) return all.flat();
  const { inputs, inclusion } = await listInputs([path], { include: options.include }, options.files);
  for (const input of inputs) all.push(await inspectInput(input, inclusion, options));
  const found = all.flat();
  return isFolder(path) || found[0]?.path !== path ? summarized(path, found) : found;
}

function summarized(path: string, inside: readonly Inspection[]): Inspection[] {
  const count = (list: readonly Inspection[]): number => new Set(list.map((found) => found.path)).size;
  const damaged = inside.filter(({ damage }) => damage);
  const kind = isFolder(path) ? "folder" : "archive";
  const contents = { files: count(inside), damagedFiles: count(damaged) };
  return [{ ...newInspection(path), kind, description: kind, contents, next: "merge-folder" }, ...damaged];
}

// A file is first read by position, since it can be a binary of many gigabytes.
async function inspectInput(
  input: MergeInput,
  inclusion: Inclusion | undefined,
  options: Options,
): Promise<Inspection[]> {
  if (!input.isArchive) {
    const found = inspectFile(input.path, options);
    if (found[0].kind !== "unknown" || (input.byteLength ?? Number.POSITIVE_INFINITY) > MAX_INPUT_BYTES) return found;
  }
  const all: Inspection[][] = [];
  await visitFiles(input, () => options.files.read(input.path), {
    inclusion,
    onFile: ({ path }, bytes) => all.push(inspectBytes(path, bytes, options)),
    onError({ path }, error): void {
      const found = newInspection(path);
      recordingDamage(found, () => {
        throw error;
      });
      all.push([found]);
    },
  });
  return all.flat();
}

function inspectBytes(label: string, bytes: Uint8Array, options: Options): Inspection[] {
  const report = readShardReport(bytes, label);
  if (!report) return inspect({ label, bytes }, options);
  const { shard, output, runs, skippedRuns, error } = report;
  const contents = { shard, output, runs, skippedRuns, error };
  return [{ ...newInspection(label), kind: "report", description: "report of a merge", contents }];
}

function inspectFile(path: string, options: Options): Inspection[] {
  const finder = new DiskFinder(options);
  let source: FileSource | undefined;
  const open = (): FileSource => {
    source = options.files.open(path);
    return source;
  };
  try {
    return inspectOpened(path, open, { ...options, finder });
  } finally {
    source?.close();
    finder.close();
  }
}
