import type { Content } from "../io/output.js";
import type { Warning } from "../terminal/warning-summary.js";

/** One file, pipe or standard input (`-`) to merge. */
export interface MergeInput {
  readonly path: string;
  readonly weight: bigint;
  /** The size on disk; undefined for a stream, which can be read only once. */
  readonly byteLength?: number;
}

/** The running sum of one kind of profile. */
export interface Accumulator {
  /**
   * Adds an input whole, or throws a `FormatError` having added nothing. `--failure-mode` can skip any such input but
   * one with the code "mismatch" or "missing". `bytes` is overwritten afterwards: keep no view of it.
   */
  add(bytes: Uint8Array, input: MergeInput): readonly Warning[] | Promise<readonly Warning[]>;
  /** The output file. */
  finish(onWarning: (warning: Warning) => void): Content;
}
