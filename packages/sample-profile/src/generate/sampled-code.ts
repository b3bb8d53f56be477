import type { FunctionRange } from "../binary/functions.js";
import type { Probes } from "../binary/probes.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import type { SourceLines } from "../binary/source-lines.js";

/** The functions that a profile is about, with their probes and their debug info. */
export class SampledCode {
  readonly binary: BinaryParts;
  readonly functions: ReadonlySet<FunctionRange>;
  /** Those whose sizes the pre-inliner knows. */
  readonly measured: ReadonlySet<FunctionRange>;
  /** `undefined` if the profile is by lines. */
  readonly probes: Probes | undefined;
  private decodedLines: SourceLines | undefined;

  constructor(
    binary: BinaryParts,
    functions: ReadonlySet<FunctionRange>,
    { measured = functions, keepDetached = false } = {},
  ) {
    this.binary = binary;
    this.functions = functions;
    this.measured = measured;
    this.probes = binary.decodeProbes(functions, keepDetached);
  }

  get lines(): SourceLines {
    this.decodedLines ??= this.binary.decodeLines(this.functions);
    return this.decodedLines;
  }
}
