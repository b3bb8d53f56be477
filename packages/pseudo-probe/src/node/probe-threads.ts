import { statSync } from "node:fs";
import { join } from "node:path";
import type { MessagePort, Worker } from "node:worker_threads";
import type { Column } from "../columns.js";
import type { DecodePlan } from "../decode-plan.js";
import type { DescriptorColumns } from "../descriptor-reader.js";
import type { Helpers, ProbeThreads, SectionIdentity } from "../threads.js";
import { type Assignment, Counter, type Order, type Report } from "./messages.js";

/** Options of {@link probeThreads}. */
export interface ThreadOptions {
  /** How many threads work, the caller's among them. Defaults to the processors, up to 4, and to 1 under 16 MiB. */
  readonly threads?: number;
}

const MAX_DEFAULT_THREADS = 4;
const LEAST_SHARED_BYTES = 2 ** 24;
// The caller blocks, so it cannot hear that a thread has died.
const MAX_SILENCE_MS = 120_000;
// V8's default is 128 MiB a thread, which counts under `ulimit -v`.
const CODE_RANGE_MIB = 16;

/**
 * The `threads` option of `openProbes`, for the binary at `path`. Each thread opens that file itself. The columns of
 * the result then lie in shared memory; their contents are the same for any number of threads.
 */
export function probeThreads(path: string, options: ThreadOptions = {}): ProbeThreads {
  return {
    start(section: SectionIdentity): Helpers | undefined {
      const threads = options.threads ?? defaultThreads(section.byteLength);
      // A pipe cannot be read twice, and opening one may block for ever.
      return threads > 1 && statSync(path, { throwIfNoEntry: false })?.isFile()
        ? new Workers(path, section, threads - 1)
        : undefined;
    },
  };
}

function defaultThreads(byteLength: number): number {
  if (byteLength < LEAST_SHARED_BYTES) return 1;
  return Math.min(process.getBuiltinModule("node:os").availableParallelism(), MAX_DEFAULT_THREADS);
}

/** Copies the columns among some fields once. A message would copy them twice for each thread. */
function inSharedMemory<Fields extends object>(fields: Fields): Fields {
  const share = (column: Column): Column => {
    const copy = new (column.constructor as new (memory: SharedArrayBuffer) => Column)(
      new SharedArrayBuffer(column.byteLength),
    );
    copy.set(column as never);
    return copy;
  };
  const entries = Object.entries(fields).map(([name, value]) => [
    name,
    ArrayBuffer.isView(value) ? share(value as Column) : value,
  ]);
  return Object.fromEntries(entries);
}

class Workers implements Helpers {
  readonly #threads = process.getBuiltinModule("node:worker_threads");
  readonly #counters = new Int32Array(new SharedArrayBuffer(4 * Object.keys(Counter).length));
  readonly #workers: Worker[] = [];
  readonly #ports: MessagePort[] = [];
  readonly #results = new Map<Report["task"], Report["result"]>();

  constructor(path: string, section: SectionIdentity, count: number) {
    const { MessageChannel, Worker } = this.#threads;
    while (this.#workers.length < count) {
      const { port1, port2: port } = new MessageChannel();
      const worker = new Worker(join(import.meta.dirname, "probes.worker.js"), {
        workerData: { path, section, counters: this.#counters, port } satisfies Assignment,
        transferList: [port],
        resourceLimits: { codeRangeSizeMb: CODE_RANGE_MIB },
      });
      // One that cannot start or open the file takes no task, and the others do the work.
      worker.on("error", () => {}).unref();
      this.#workers.push(worker);
      this.#ports.push(port1);
    }
  }

  touch(columns: readonly ArrayBufferView[]): void {
    this.#give({ touch: columns });
  }

  share(plan: DecodePlan): void {
    const { directory, layout } = plan;
    const shared = {
      ...inSharedMemory(plan),
      directory: inSharedMemory(directory),
      layout: { ...inSharedMemory(layout), clusters: inSharedMemory(layout.clusters) },
    };
    this.#give({ plan: shared });
    Atomics.store(this.#counters, Counter.hasPlan, 1);
  }

  claim(): number {
    return Atomics.add(this.#counters, Counter.nextBatch, 1);
  }

  result(batch: number, wait: boolean): BigUint64Array | undefined {
    return this.#take(batch, wait) as BigUint64Array | undefined;
  }

  descriptors(): DescriptorColumns | undefined {
    const isTaken = Atomics.exchange(this.#counters, Counter.descriptorsTaken, 1) === 1;
    return this.#take("descriptors", isTaken) as DescriptorColumns | undefined;
  }

  close(): void {
    for (const worker of this.#workers) void worker.terminate();
    for (const port of this.#ports) port.close();
  }

  #give(order: Order): void {
    for (const port of this.#ports) port.postMessage(order);
  }

  #take(task: Report["task"], wait: boolean): Report["result"] {
    for (;;) {
      const signs = Atomics.load(this.#counters, Counter.signsOfLife);
      for (const port of this.#ports) this.#receive(port);
      if (!wait || this.#results.has(task)) break;
      if (Atomics.wait(this.#counters, Counter.signsOfLife, signs, MAX_SILENCE_MS) === "timed-out") {
        throw new Error("a thread that was decoding probes has stopped");
      }
    }
    const result = this.#results.get(task);
    if (result) this.#results.delete(task);
    return result;
  }

  #receive(port: MessagePort): void {
    for (let next = this.#threads.receiveMessageOnPort(port); next; next = this.#threads.receiveMessageOnPort(port)) {
      const { task, result } = next.message as Report;
      this.#results.set(task, result);
    }
  }
}
