import { parseWeightedPath } from "@profkit/profiles/files";
import type { MergeFilesOptions, PathInput } from "@profkit/profiles/node";
import { UsageError } from "../failure.js";
import { PREVIOUS_RELEASE } from "../instrumentation/merge-options.js";
import { files } from "../io/files.js";
import { printLines } from "../io/output.js";
import type { JobFlags } from "../job.js";
import { reportMarkdown } from "./markdown.js";

/** The flags of `merge`, as commander parses them. Most are the job's options by the same names. */
export interface MergeFlags extends Omit<MergeFilesOptions, "memprofVersion" | keyof PathFlags>, JobFlags, PathFlags {
  readonly weightedInput?: readonly string[];
  readonly sample?: true;
  readonly text?: true;
  readonly binary?: true;
  readonly writePrevVersion?: true;
  readonly markdown?: string;
  readonly memprofVersion?: string;
}

interface PathFlags {
  readonly supplementInstrWithSample?: string;
  readonly profiledBinary?: readonly string[];
}

export function mergeOptionsOf(flags: MergeFlags): MergeFilesOptions {
  const { supplementInstrWithSample: samples } = flags;
  const { sample, text, binary, writePrevVersion, llvm, memprofVersion, markdown } = flags;
  return {
    ...flags,
    supplementInstrWithSample: samples === undefined ? undefined : { label: samples, bytes: files.read(samples) },
    kind: sample ? "sample" : "instrumentation",
    format: text ? "text" : binary ? "binary" : undefined,
    llvmRelease: writePrevVersion ? PREVIOUS_RELEASE : llvm,
    likelyRelease: releaseInProgramName(),
    memprofVersion: memprofVersion === undefined ? undefined : Number(memprofVersion),
    onReport: markdown === undefined ? undefined : (report) => printLines(reportMarkdown(report), markdown),
  };
}

/** The release that a link such as `llvm-profdata-19` stands in for. The single executable has its name in `argv0`. */
function releaseInProgramName(): number | undefined {
  const [release] = [process.argv[1], process.argv0].flatMap(
    (path) => /llvm-profdata-(\d+)[^/\\]*$/.exec(path)?.[1] ?? [],
  );
  return release === undefined ? undefined : Number(release);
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
