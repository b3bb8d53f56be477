import type { Diagnostic } from "@profkit/primitives";

/** What was sampled: one `-e` of `perf record`. */
export interface PerfEvent {
  /** As perf prints it, such as `cycles:u`. In a file that is pushed in chunks, it is exact only at the end. */
  readonly name: string;
  readonly hasCallChains: boolean;
  readonly hasBranches: boolean;
  /** Which branches were recorded, in the kernel's words: `user`, `any`, `any_call`, `call_stack` and so on. */
  readonly branchFilter: readonly string[];
  /** How many of its samples have been handed over. */
  readonly samples: number;
}

/** Something that a process mapped: a file, or such as `[vdso]`, `//anon` and `[kernel.kallsyms]`. */
export interface PerfFile {
  readonly path: string;
  /** perf before 5.10 pads it with zeros to 20 bytes. In a file that is pushed in chunks, it may come only at the end. */
  readonly buildId: Uint8Array | undefined;
}

/**
 * Some samples, oldest first. The columns are overwritten after the call that gives them.
 *
 * Each address is a place: two numbers, an index into `files` and the offset in that file, which stops at 2^32 - 1. An
 * address in no mapping is 0, 0.
 */
export interface PerfSamples {
  readonly count: number;
  /** Those known so far. An index keeps its meaning through a recording. */
  readonly events: readonly PerfEvent[];
  /** The same. The first is `[unknown]`. */
  readonly files: readonly PerfFile[];
  /** Indexes into `events`. */
  readonly event: Uint32Array;
  readonly pid: Int32Array;
  /** How many events each sample stands for. */
  readonly period: BigUint64Array;
  /** One place for each sample: the instruction that was running. */
  readonly ip: Uint32Array;
  /** Sample `i` has the frames from `frameStarts[i]` up to `frameStarts[i + 1]`. */
  readonly frameStarts: Uint32Array;
  /** One place for each frame: the running instruction, then the return addresses. The kernel's come first. */
  readonly frames: Uint32Array;
  /** Sample `i` has the branches from `branchStarts[i]` up to `branchStarts[i + 1]`. */
  readonly branchStarts: Uint32Array;
  /** Two places for each branch, its source and its target. The newest comes first. */
  readonly branches: Uint32Array;
}

/** Why a recording may hold less than was meant. */
export type PerfWarningCode = "lost-samples" | "cut-recording" | "unread-samples";

/** What is known once a recording has been read. */
export interface PerfRecording {
  readonly events: readonly PerfEvent[];
  readonly files: readonly PerfFile[];
  /** As `uname -m` prints it. */
  readonly architecture: string | undefined;
  readonly samples: number;
  /** How many the kernel dropped because perf did not keep up. */
  readonly lostSamples: bigint;
  readonly warnings: readonly Diagnostic<PerfWarningCode>[];
}

/** How a recording is read. */
export interface PerfDataOptions {
  readonly onSamples?: (samples: PerfSamples) => void;
  /** Takes the whole records of a file that is cut short, with a warning. Otherwise it is a `FormatError`. */
  readonly allowTruncated?: boolean;
}

/** Options of `readPerfData`. */
export interface PerfFileOptions extends PerfDataOptions {
  /** Called with the bytes done and the bytes in all. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly signal?: { throwIfAborted(): void };
}
