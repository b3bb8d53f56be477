import type { ByteWriter } from "@profkit/primitives";
import { UsageError } from "../failure.js";
import type { InstrMergeOptions } from "../instrumentation/accumulator.js";
import type { Content } from "../io/output.js";
import type { MergeInput } from "../merge/accumulator.js";
import type { Warning } from "../terminal/warning-summary.js";

/** The heap side of a merge. It is made when the first input with heap data comes. */
export interface HeapAccumulator {
  /**
   * Reads a raw, YAML or indexed input, or throws a `FormatError`. The result adds it and must not throw: between the
   * two, the same file's counters are added.
   */
  prepare(bytes: Uint8Array, input: MergeInput): () => readonly Warning[];
  /** `countersVersion` is the container version that the counters would get by default, if there are any. */
  finish(context: { countersVersion?: number; onWarning: (warning: Warning) => void }): HeapOutput | undefined;
}

/** The whole output as text, or the section for an indexed file. Without `version`, the counters or `--llvm` decide. */
export type HeapOutput = { readonly text: Content } | { readonly version?: number; write(out: ByteWriter): void };

export function heapAccumulator(_options: InstrMergeOptions): HeapAccumulator {
  throw new UsageError("heap profiles are not supported");
}
