// An indexed file takes more memory than the counters in it, so these jobs read such files by position.
import type { ProfileOverlap } from "@profkit/instrprof-format";
import { isIndexedProfile } from "@profkit/llvm-support";
import { isIndexedHeapProfile } from "@profkit/memprof-format";
import { type FileSource, openFile } from "@profkit/primitives/node";
import { type CounterDiffOptions, diffCounters } from "../counters/diff.js";
import type { CounterInput } from "../counters/load.js";
import type { Comparison } from "../job/comparison.js";
import type { JobOptions } from "../job/job.js";
import { type OverlapOptions, overlapCounters } from "../overlap.js";
import { statusOf } from "./file-identity.js";
import { Files, type FilesOption } from "./files.js";

const HEAD_BYTES = 256;

/** `diff` for two indexed files that hold only counters. For other paths it gives undefined. */
export function diffIndexedFiles(
  older: string,
  newer: string,
  options: CounterDiffOptions & FilesOption,
): Comparison | undefined {
  return withIndexedFiles([older, newer], options, (inputs) => diffCounters(inputs[0], inputs[1], options));
}

/** The same for `overlap`. */
export function overlapIndexedFiles(
  base: string,
  test: string,
  options: OverlapOptions & FilesOption,
): ProfileOverlap | undefined {
  return withIndexedFiles([base, test], options, (inputs) => overlapCounters(inputs, options));
}

export function withIndexedFiles<Result>(
  paths: readonly string[],
  { files = new Files(), signal }: JobOptions & FilesOption,
  job: (inputs: readonly CounterInput[]) => Result,
): Result | undefined {
  signal?.throwIfAborted();
  if (!paths.every(holdsIndexedCounters)) return undefined;
  const opened: { label: string; bytes: FileSource }[] = [];
  try {
    for (const label of paths) opened.push({ label, bytes: files.open(label) });
    return job(opened);
  } finally {
    for (const { bytes } of opened) bytes.close();
  }
}

function holdsIndexedCounters(path: string): boolean {
  if (path === "-" || !statusOf(path)?.isFile()) return false;
  const file = openFile(path);
  try {
    const head = file.read(0, Math.min(HEAD_BYTES, file.byteLength));
    return isIndexedProfile(head) && !isIndexedHeapProfile(head);
  } finally {
    file.close();
  }
}
