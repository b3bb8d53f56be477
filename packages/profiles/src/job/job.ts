import type { HeapProfile } from "@profkit/memprof-format";
import { type Diagnostic, withInput } from "@profkit/primitives";
import { uncompressed } from "@profkit/primitives/compression";

/** The kinds of profile. */
export type ProfileKind = "instrumentation" | "heap" | "sample";

/** A file's bytes, alone or with what messages call it. gzip and zstd are undone. */
export type Input = Uint8Array | LabelledInput;

/** A file's bytes, and what messages call it. */
export interface LabelledInput {
  readonly bytes: Uint8Array;
  readonly label: string;
  /** For a folder of heap profiles that was read with `everyByte`: their sum, which holds more than its bytes can. */
  readonly heap?: SummedHeap;
}

/** One heap profile or the sum of several, with its frames named from the binaries. */
export interface SummedHeap {
  readonly profile: HeapProfile;
  /** Whether it comes from raw profiles alone, read with `everyByte`. */
  readonly hasEveryByte: boolean;
  /** What was reported about it while it was read, for a page to repeat. */
  readonly notes: readonly Diagnostic[];
}

/** The part of a job that a report of progress is about. */
export type Stage = "merging" | "reading" | "symbolizing" | "debug-info" | "probes";

/** The options that every job takes. */
export interface JobOptions {
  /** Told what was left out, could not be proved, or may not match. */
  readonly onDiagnostic?: OnDiagnostic;
  /** Told how far a stage has come. A `total` of 0 means that it is not known. */
  readonly onProgress?: (done: number, total: number, stage: Stage) => void;
  /** Once it is aborted, the job throws its reason at the next input or report of progress, and writes nothing. */
  readonly signal?: AbortSignal;
}

/** Takes one diagnostic. */
export type OnDiagnostic = (diagnostic: Diagnostic) => void;

/** An option that does not fit the others, or the input. The message names it. */
export class OptionError extends RangeError {
  override readonly name = "OptionError";
  /** The option's name, as the job takes it. */
  readonly option: string;

  constructor(option: string, complaint: string) {
    super(`${option} ${complaint}`);
    this.option = option;
  }
}

/** The most that a stream or a compressed input may hold, as both are loaded whole. */
export const MAX_INPUT_BYTES = 2 ** 31;

/** An input with a label, and with its compression undone. */
export function plainInput(input: Input, defaultLabel = "the input"): LabelledInput {
  const given = input instanceof Uint8Array ? { bytes: input, label: defaultLabel } : input;
  return { ...given, bytes: withInput(given.label, () => uncompressed(given.bytes, MAX_INPUT_BYTES)) };
}

/** The progress callback of one stage, which is also where a job stops once it is aborted. */
export function progressOf({ onProgress, signal }: JobOptions, stage: Stage): (done: number, total: number) => void {
  signal?.throwIfAborted();
  return (done: number, total: number): void => {
    onProgress?.(done, total, stage);
    signal?.throwIfAborted();
  };
}

/** Passes diagnostics on to the job's callback as being about one input. */
export function diagnosticsOf({ onDiagnostic }: JobOptions, input: string): OnDiagnostic {
  return (diagnostic: Diagnostic): void => onDiagnostic?.({ ...diagnostic, input });
}
