import { type JobOptions, progressOf } from "../job/job.js";
import type { FileMerge } from "./file-merge.js";
import type { Files } from "./files.js";
import { type GateOptions, hasShardGate } from "./gates.js";
import type { Listing, MergeInput } from "./inputs.js";
import type { InputLog } from "./merge-report.js";
import { failureOf } from "./outcome.js";
import { ReadAhead } from "./read-ahead.js";
import { readShardReport, sha256Of } from "./shard-reports.js";
import { shareOut } from "./threads.js";
import { type FileVisitor, visitFiles } from "./unpacking.js";

interface AddOptions extends JobOptions, GateOptions {
  readonly files: Files;
  readonly numThreads?: number;
}

// How long a merge may keep other work of the program waiting, such as the timer that aborts it.
const TURN_MILLISECONDS = 50;

/** Adds each input to a merge, and records what became of it. */
export async function addInputs(listing: Listing, merge: FileMerge, log: InputLog, options: AddOptions): Promise<void> {
  const visitor = { ...adder(merge, log, options), inclusion: listing.inclusion };
  // Only this thread takes the digests that prove a file to be a shard's.
  const shares = shareOut(listing.inputs, merge.parts, hasShardGate(options) ? 1 : options.numThreads);
  try {
    // Shares are taken in order, and a worker's sum only if adding its inputs here would have given the same.
    for (const { inputs, summed } of shares) {
      const sum = await summed;
      if (sum && merge.parts?.join(sum.part, `one of ${inputs[0]?.path} to ${inputs.at(-1)?.path}`)) {
        for (const [index, input] of inputs.entries()) log.record(input, sum.outcomes[index]);
      } else {
        await addOnThisThread(inputs, visitor, options);
      }
    }
  } finally {
    for (const share of shares) share.stop?.();
  }
  for (const pattern of listing.inclusion?.unused() ?? []) {
    options.onDiagnostic?.({ code: "unused-option", option: "include", message: `include ${pattern} matches no file` });
  }
}

function adder(merge: FileMerge, log: InputLog, options: AddOptions): FileVisitor {
  return {
    onFile(input: MergeInput, bytes: Uint8Array): void {
      options.signal?.throwIfAborted();
      const report = readShardReport(bytes, input.path);
      if (report) log.recordShard(input, report);
      else
        log.record(
          input,
          merge.add(input, () => bytes),
          hasShardGate(options) ? sha256Of(bytes) : undefined,
        );
    },
    onError(input: MergeInput, error: unknown, isArchive: boolean): void {
      const failure = failureOf(input.path, error);
      log.record(input, isArchive ? { ...failure, status: "refused" } : failure);
    },
  };
}

// Workers keep pace with this thread, so its progress stands for them all.
async function addOnThisThread(
  inputs: readonly MergeInput[],
  visitor: FileVisitor,
  options: AddOptions,
): Promise<void> {
  const onProgress = progressOf(options, "merging");
  const ahead = new ReadAhead(inputs);
  let turnStart = Date.now();
  for (const [index, input] of inputs.entries()) {
    const bytes = await ahead.next();
    await visitFiles(input, () => bytes ?? options.files.read(input.path), visitor);
    onProgress(index + 1, inputs.length);
    if (Date.now() - turnStart < TURN_MILLISECONDS) continue;
    await new Promise(setImmediate);
    turnStart = Date.now();
  }
}
