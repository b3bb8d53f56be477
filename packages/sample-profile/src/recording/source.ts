import type { Diagnostic } from "@profkit/primitives";
import type { SampleWarning } from "@profkit/sample-format";
import type { ContextLimits } from "../generate/options.js";
import type { SampleCounter } from "./sample-counter.js";

/** How a recording is read. */
export interface RecordingOptions extends ContextLimits {
  /** Makes a profile with no contexts even of samples that have stacks. */
  readonly ignoreStacks?: boolean;
  /** `false` makes one with no contexts of bare addresses that have stacks. */
  readonly estimateContexts?: boolean;
  /** Counts only this process. */
  readonly pid?: number;
  /** Refuses anything but perf.data. By default the first bytes tell it from a script. */
  readonly onlyPerfData?: boolean;
  /** perf.data: the event to count. By default those with branch records, or else the first that measures time. */
  readonly event?: string;
  /** perf.data: takes the whole records of a file that is cut short, with a warning. */
  readonly allowTruncated?: boolean;
}

/** Why a profile may be less true than it looks. */
export type GenerationWarning = Diagnostic<
  | SampleWarning["code"]
  | "missing-debug-info"
  | "lost-samples"
  | "cut-recording"
  | "unread-samples"
  | "other-events"
  | "no-samples"
>;

/** A number that is cut short is still a number, so only the missing line end shows the cut. */
export const OPEN_END: SampleWarning = {
  code: "open-end",
  message: "the text ends inside its last line, so it may be cut short",
  remedy: "Check that what wrote it ran to its end, and that it was copied whole.",
};

/** What a recording's form tells, once it has been read. */
export interface SourceEnd {
  readonly hasStacks: boolean;
  readonly lostSamples: bigint;
  readonly warnings: readonly GenerationWarning[];
  /** What to do if the samples do not fit a binary, where the form is a likelier cause than the build. */
  readonly misfitRemedy?: string;
}

/** A script or perf.data. */
export interface Source {
  readonly counter: SampleCounter;
  push(chunk: Uint8Array): void;
  /** Throws if the recording has no samples. */
  finish(): SourceEnd;
}
