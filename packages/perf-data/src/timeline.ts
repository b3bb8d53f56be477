import { FormatError, U64_MAX } from "@profkit/primitives";
import type { Kernel } from "@profkit/primitives/kernel";
import { MAX_MAPPING_BYTES, RECORD_TOO_SMALL, SAMPLE_BEFORE_EVENTS, TOO_MANY_MAPPINGS } from "./constants.js";
import type { EventTable } from "./events.js";
import { createKernel } from "./kernels/perf.wasm.js";
import type { PerfFile, PerfSamples } from "./model.js";

export type PerfKernel = ReturnType<typeof createKernel>;

/** A fault that the kernel found in the record at an address, whose place in the file only its stream knows. */
export class RecordFault extends Error {
  readonly address: number;

  constructor(message: string, address: number) {
    super(message);
    this.address = address;
  }
}

/** Part of a file in a process's memory. */
export interface Mapping {
  readonly start: bigint;
  readonly byteLength: bigint;
  readonly fileOffset: bigint;
  readonly file: number;
}

const MAX_QUEUED_BYTES = 2 ** 28;

/** Plays samples and the changes to processes in order of time, so that each sample meets the mappings that it had. */
export class Timeline {
  readonly kernel: PerfKernel;
  private readonly events: EventTable;
  private readonly spaces = new Map<number, number>();
  private readonly changes = new Map<number, () => void>();
  private lastChange = 0;
  private endOfLastRound = 0n;

  constructor(events: EventTable, files: readonly PerfFile[], onSamples: ((samples: PerfSamples) => void) | undefined) {
    this.events = events;
    const functions = {
      eventOfId: (id: bigint): number => events.indexOf(BigInt.asUintN(64, id)),
      spaceOf: (pid: number): number => this.spaceOf(pid),
      applyChange: (change: number): void => {
        this.changes.get(change)?.();
        this.changes.delete(change);
      },
      takeBatch: (count: number, ...addresses: number[]): void => {
        const columns = columnsAt(this.kernel, count, addresses);
        for (let i = 0; i < count; i++) events.events[columns.event[i]].samples++;
        onSamples?.({ count, events: events.events, files, ...columns });
      },
    };
    this.kernel = createKernel({ failure, functions });
    this.kernel.exports.allocateColumns();
  }

  map(time: bigint, pid: number, { start, byteLength, fileOffset, file }: Mapping): void {
    const { mapRegion } = this.kernel.exports;
    this.queue(time, () => this.spaces.set(pid, mapRegion(this.spaceOf(pid), start, byteLength, fileOffset, file)));
  }

  /** Gives a process a copy of its parent's mappings or, with no parent, none. */
  begin(time: bigint, pid: number, parent?: number): void {
    const { copySpace, freeSpace } = this.kernel.exports;
    this.queue(time, () => {
      freeSpace(this.spaceOf(pid));
      this.spaces.set(pid, parent === undefined ? 0 : copySpace(this.spaceOf(parent)));
    });
  }

  /** perf has emptied every processor's buffer once more, so no later record is older than the round before. */
  endRound(): void {
    const { deliverUpTo, newestTime } = this.kernel.exports;
    deliverUpTo(this.endOfLastRound);
    this.endOfLastRound = newestTime();
  }

  /** Keeps memory flat where there are no times or no rounds. */
  limitQueue(): void {
    const { deliverUpTo, queuedBytes } = this.kernel.exports;
    if (!this.events.hasTimes || queuedBytes() > MAX_QUEUED_BYTES) deliverUpTo(U64_MAX);
  }

  finish(): void {
    this.kernel.exports.deliverUpTo(U64_MAX);
    this.kernel.exports.endBatch();
  }

  private spaceOf(pid: number): number {
    return this.spaces.get(pid) ?? 0;
  }

  private queue(time: bigint, change: () => void): void {
    this.changes.set(++this.lastChange, change);
    this.kernel.exports.queueChange(time, this.lastChange);
  }
}

function columnsAt(
  kernel: Kernel<unknown>,
  count: number,
  addresses: number[],
): Omit<PerfSamples, "count" | "events" | "files"> {
  const [event, pid, period, ip, frameStartsAt, frames, branchStartsAt, branches] = addresses;
  const frameStarts = kernel.view(Uint32Array, frameStartsAt, count + 1);
  const branchStarts = kernel.view(Uint32Array, branchStartsAt, count + 1);
  return {
    event: kernel.view(Uint32Array, event, count),
    pid: kernel.view(Int32Array, pid, count),
    period: kernel.view(BigUint64Array, period, count),
    ip: kernel.view(Uint32Array, ip, 2 * count),
    frameStarts,
    frames: kernel.view(Uint32Array, frames, 2 * frameStarts[count]),
    branchStarts,
    branches: kernel.view(Uint32Array, branches, 4 * branchStarts[count]),
  };
}

function failure(reason: number, at: number, byteLength: bigint): Error {
  if (reason === TOO_MANY_MAPPINGS) {
    return new FormatError({
      code: "limit",
      message: `the processes' mappings take more than ${MAX_MAPPING_BYTES >> 20} MiB`,
    });
  }
  if (reason === RECORD_TOO_SMALL)
    return new RecordFault(`a record claims to have ${byteLength} bytes, less than its header`, at);
  if (reason === SAMPLE_BEFORE_EVENTS) return new RecordFault("a sample comes before any event is described", at);
  return new RecordFault("a sample is too short for the fields that its event has", at);
}
