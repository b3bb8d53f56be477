import { parseWeightedPath } from "@profkit/profiles/files";
import type { MergeFilesOptions, PathInput } from "@profkit/profiles/node";
import { UsageError } from "../failure.js";
import { PREVIOUS_RELEASE } from "../instrumentation/merge-options.js";
import { files } from "../io/files.js";
import type { JobFlags } from "../job.js";

/** The flags of `merge`, as commander parses them. Most are the job's options by the same names. */
export interface MergeFlags extends Omit<MergeFilesOptions, "memprofVersion" | keyof PathFlags>, JobFlags, PathFlags {
  readonly weightedInput?: readonly string[];
  readonly sample?: true;
  readonly text?: true;
  readonly binary?: true;
  readonly writePrevVersion?: true;
  readonly memprofVersion?: string;
}

interface PathFlags {
  readonly supplementInstrWithSample?: string;
  readonly profiledBinary?: readonly string[];
}

export function mergeOptionsOf(flags: MergeFlags): MergeFilesOptions {
  const { sample, text, binary, writePrevVersion, llvm, memprofVersion } = flags;
  const { supplementInstrWithSample: samples } = flags;
  return {
    ...flags,
    supplementInstrWithSample: samples === undefined ? undefined : { label: samples, bytes: files.read(samples) },
    kind: sample ? "sample" : "instrumentation",
    format: text ? "text" : binary ? "binary" : undefined,
    llvmRelease: writePrevVersion ? PREVIOUS_RELEASE : llvm,
    memprofVersion: memprofVersion === undefined ? undefined : Number(memprofVersion),
  };
}

/** The operands and then each `--weighted-input`, as LLVM orders them. */
export function mergeInputsOf(operands: readonly string[], flags: MergeFlags): PathInput[] {
  const { weightedInput = [], inputFiles = [] } = flags;
  if (operands.length + weightedInput.length + inputFiles.length === 0)
    throw new UsageError("no input files specified");
  return [...operands, ...weightedInput.map(weightedOption)];
}

function weightedOption(text: string): PathInput {
  const input = parseWeightedPath(text);
  if (input) return input;
  throw new UsageError(`--weighted-input takes WEIGHT,PATH with a whole weight of 1 or more, not '${text}'`);
}
