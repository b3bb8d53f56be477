import type { Diagnostic } from "@profkit/primitives";
import { MISREAD_DECISIONS, NEGATIVE_COUNT, OTHER_HASH, OTHER_HASH_KEPT, TOO_FEW_COUNTERS } from "./constants.js";

/** What {@link readCoverage} warns of. */
export type CoverageWarningCode =
  /** A function's record in the binary is damaged. It is left out. */
  | "bad-record"
  /** The profile has a function of that name with another structure. */
  | "hash-mismatch"
  /** The profile has a function of that name, which this binary declares but never uses. */
  | "unused-here"
  /** The profile's record has fewer counters than the regions use. It is left out. */
  | "counter-mismatch"
  /** Counters contradict each other, so that a difference is below zero. */
  | "negative-count"
  /** Decisions nest, and the release that was asked for mixes up their conditions. */
  | "misread-decisions"
  /** One of several binaries has no coverage mapping. */
  | "no-mapping";

/** Names the function and, as `input`, its binary. */
export type CoverageWarning = Diagnostic<CoverageWarningCode>;

const STALE = "The profile is from another build, or two programs have different functions of one name.";

/** By the kernel's number. */
export const PROBLEMS: Readonly<Record<number, CoverageWarning>> = {
  [OTHER_HASH]: {
    code: "hash-mismatch",
    message: "mismatched data, left out: the profile's function has another structure",
    remedy: STALE,
  },
  [OTHER_HASH_KEPT]: {
    code: "hash-mismatch",
    message: "mismatched data, shown as never run: the profile's function has another structure",
    remedy: STALE,
  },
  [TOO_FEW_COUNTERS]: {
    code: "counter-mismatch",
    message: "mismatched data, left out: the profile has fewer counters than the function uses",
    remedy: STALE,
  },
  [MISREAD_DECISIONS]: {
    code: "misread-decisions",
    message: "nested MC/DC decisions are mixed up, as the llvm-cov that was asked for does",
    remedy: "Ask for release 23, or for none.",
  },
  [NEGATIVE_COUNT]: {
    code: "negative-count",
    message: "a count is below zero, and is shown as a huge one",
    remedy: "Threads lose updates unless built with -fprofile-update=atomic. `longjmp` and `fork` also cause this.",
  },
};

export const UNUSED_HERE: CoverageWarning = {
  code: "unused-here",
  message: "mismatched data: this binary never uses the function, and its counts are from one that does",
  remedy: "Add that binary to the report.",
};
