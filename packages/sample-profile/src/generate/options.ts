import type { ThresholdOptions } from "@profkit/sample-format";

/** How much of a stack makes a context. By default all of it, with recursion of any length collapsed. */
export interface ContextLimits {
  /** The most callers that a context keeps, the innermost ones. */
  readonly maxContextDepth?: number;
  /** With probes: the most calls that are kept of a stack, before the inlined ones are added. */
  readonly maxStackDepth?: number;
  /** The longest run of frames that is kept once where it repeats. 0 keeps recursion as it is. */
  readonly maxRecursionLength?: number;
}

/** Tunes the pre-inliner. Sizes are bytes of code. */
export interface PreInlinerOptions {
  /** Follows the inlining of the profiled binary and nothing else. */
  readonly replay?: boolean;
  /** `false` takes a function's number of counted locations for its size, and needs no DWARF. */
  readonly useCodeSize?: boolean;
  /** A callee at the hottest calls may be 100 times this large. Defaults to 1,500. */
  readonly hotThreshold?: number;
  /** A callee at a cold call must be smaller. Defaults to 0. */
  readonly coldThreshold?: number;
  /** How many times larger a callee may be if the binary had it inlined. Defaults to 100. */
  readonly inlinedBonus?: number;
  /** A caller may grow to this many times its size, but to at least `minSize` and at most `maxSize`. Defaults to 12. */
  readonly growthLimit?: number;
  /** Defaults to 100. */
  readonly minSize?: number;
  /** Defaults to 50,000. */
  readonly maxSize?: number;
  /** `false` does not put the hotter caller first among functions that call each other. */
  readonly sortCycles?: boolean;
}

/** How a profile is made. The defaults are llvm-profgen 22's. */
export interface ProfileOptions extends ContextLimits {
  /** Without contexts: gives every function a profile, with counts of 0 if it had no samples. */
  readonly zeroForAllFunctions?: boolean;
  /** Makes each total the sum of its counts. A line-based one is otherwise counted over instructions. */
  readonly totalsFromCounts?: boolean;
  /** Lists all of the binary's functions, so that clang can tell a cold one from a new one. */
  readonly symbolList?: boolean;
  /** With probes: puts back the frames that tail calls took off a stack. Defaults to `true`. */
  readonly inferTailCalls?: boolean;
  /** The longest chain of tail calls that is put back. */
  readonly maxTailCalls?: number;
  /** Keeps only the contexts that clang should inline, and adds the rest to their functions. Defaults to `true`. */
  readonly preInliner?: boolean | PreInlinerOptions;
  /** Adds each cold context to that of its last `coldContextDepth` frames. The default is the opposite of `preInliner`. */
  readonly mergeColdContexts?: boolean;
  /** Defaults to 1, the function alone. */
  readonly coldContextDepth?: number;
  /** Leaves out cold functions and contexts. */
  readonly trimCold?: boolean;
  /** What counts as hot and cold. */
  readonly thresholds?: ThresholdOptions;
  /** Writes each context as an inlinee of its caller. Defaults to `true`. */
  readonly nest?: boolean;
  /** Also adds each nested context to its function's own profile. */
  readonly duplicateIntoBase?: boolean;
  /** Tells clang to inline every inlinee that the profile has. */
  readonly markAllPreInlined?: boolean;
}

/** The options that leave contexts as the stacks give them. */
export const PLAIN_CONTEXTS: ProfileOptions = {
  inferTailCalls: false,
  preInliner: false,
  mergeColdContexts: false,
  nest: false,
};
