import { join } from "node:path";
import type { InstrProfile, MergeOptions } from "@profkit/instrprof-format";
import { mayCorrelate } from "../correlation/options.js";
import { type InstrMergeOptions, mergerOptions } from "../instrumentation/accumulator.js";
import type { MergeInput } from "./accumulator.js";
import type { Outcome } from "./add-input.js";

/** A run of inputs. */
export interface Share {
  readonly inputs: readonly MergeInput[];
  /** A worker's sum of them. It is undefined if the worker met something whose result depends on the order. */
  readonly summed?: Promise<ShareSum | undefined>;
}

export interface ShareSum {
  readonly profile: InstrProfile;
  readonly outcomes: readonly Outcome[];
}

export interface ShareJob {
  readonly inputs: readonly MergeInput[];
  readonly options: MergeOptions;
}

// A worker starts cold and learns every layout again, which costs about as much as adding this many bytes.
const BYTES_A_THREAD_PAYS_FOR = 512 * 2 ** 20;
const BYTES_THAT_OPENING_COSTS = 2 ** 18;
// Each thread holds its own totals, so more than this needs `-j`.
const DEFAULT_THREADS = 2;
// Reading ahead keeps a second core busy.
const CORES_A_THREAD = 2;

/** Splits the inputs into runs, and starts a worker on each but the first. */
export function shareOut(inputs: readonly MergeInput[], options: InstrMergeOptions): Share[] {
  const threads = threadCount(inputs, options);
  const size = Math.ceil(inputs.length / threads);
  return Array.from({ length: threads }, (_, index) => {
    const share = inputs.slice(index * size, (index + 1) * size);
    return {
      inputs: share,
      summed: index === 0 ? undefined : sumInWorker({ inputs: share, options: mergerOptions(options) }),
    };
  });
}

function threadCount(inputs: readonly MergeInput[], options: InstrMergeOptions): number {
  // Each binary is read once, on this thread, and a stream can be read only once.
  if (mayCorrelate(options) || options.profiledBinary) return 1;
  if (inputs.some(({ byteLength }) => byteLength === undefined)) return 1;
  const work = inputs.reduce((sum, { byteLength = 0 }) => sum + byteLength + BYTES_THAT_OPENING_COSTS, 0);
  const paying = Math.min(Math.floor(work / BYTES_A_THREAD_PAYS_FOR), inputs.length);
  if (paying < 2) return 1;
  const room = Math.max(1, Math.floor(process.getBuiltinModule("node:os").availableParallelism() / CORES_A_THREAD));
  return Math.min(paying, options.numThreads || Math.min(room, DEFAULT_THREADS));
}

function sumInWorker(job: ShareJob): Promise<ShareSum | undefined> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return new Promise((resolve, reject) => {
    new Worker(join(import.meta.dirname, "merge.worker.js"), { workerData: job })
      .once("message", resolve)
      .once("error", reject);
  });
}
