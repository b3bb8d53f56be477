import { join } from "node:path";
import type { SumParts } from "../job/sum.js";
import type { MergeInput } from "./inputs.js";
import type { Outcome } from "./outcome.js";

/** A run of inputs. */
export interface Share {
  readonly inputs: readonly MergeInput[];
  /** A worker's sum of them. It is undefined if the worker met something whose result depends on the order. */
  readonly summed?: Promise<ShareSum | undefined>;
  /** Ends the worker. */
  stop?(): void;
}

export interface ShareSum {
  readonly part: unknown;
  readonly outcomes: readonly Outcome[];
}

export interface ShareJob {
  readonly inputs: readonly MergeInput[];
  readonly options: SumParts["options"];
}

// A worker starts cold and learns every layout again, which costs about as much as adding this many bytes.
const BYTES_A_THREAD_PAYS_FOR = 512 * 2 ** 20;
const BYTES_THAT_OPENING_COSTS = 2 ** 18;
// Each thread holds its own totals, so more than this must be asked for.
const DEFAULT_THREADS = 2;
// Reading ahead keeps a second core busy.
const CORES_A_THREAD = 2;

/** Splits the inputs into runs, and starts a worker on each but the first. */
export function shareOut(
  inputs: readonly MergeInput[],
  parts: SumParts | undefined,
  most: number | undefined,
): Share[] {
  const threads = parts ? threadCount(inputs, most) : 1;
  if (!parts || threads === 1) return [{ inputs }];
  const size = Math.ceil(inputs.length / threads);
  return Array.from({ length: threads }, (_, index) => {
    const share = inputs.slice(index * size, (index + 1) * size);
    return index === 0 ? { inputs: share } : startWorker({ inputs: share, options: parts.options });
  });
}

function threadCount(inputs: readonly MergeInput[], most: number | undefined): number {
  // A stream can be read only once.
  if (inputs.some(({ byteLength }) => byteLength === undefined)) return 1;
  const work = inputs.reduce((sum, { byteLength = 0 }) => sum + byteLength + BYTES_THAT_OPENING_COSTS, 0);
  const paying = Math.min(Math.floor(work / BYTES_A_THREAD_PAYS_FOR), inputs.length);
  if (paying < 2) return 1;
  const room = Math.max(1, Math.floor(process.getBuiltinModule("node:os").availableParallelism() / CORES_A_THREAD));
  return Math.min(paying, most || Math.min(room, DEFAULT_THREADS));
}

// A worker that fails, as for want of memory or descriptors, costs only time: its share is added on this thread.
function startWorker(job: ShareJob): Share {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(join(import.meta.dirname, "merge.worker.js"), { workerData: job });
  const summed = new Promise<ShareSum | undefined>((resolve) => {
    worker.once("message", resolve);
    for (const event of ["error", "exit"]) worker.once(event, () => resolve(undefined));
  });
  return { inputs: job.inputs, summed, stop: () => void worker.terminate() };
}
