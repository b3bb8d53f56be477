import type { Diagnostic } from "@profkit/primitives";
import {
  HAS_NAMESAKE,
  HIDDEN_BY_EARLIER,
  MISREAD_DECISIONS,
  NEGATIVE_COUNT,
  OTHER_HASH,
  OTHER_HASH_KEPT,
  SHARED_RECORD,
  TOO_FEW_COUNTERS,
  UNUSED_HERE,
} from "./constants.js";

/** What {@link readCoverage} warns of. */
export type CoverageWarningCode =
  /** A function's record in the binary is damaged. It is left out. */
  | "bad-record"
  /** The profile has a function of that name with another structure. */
  | "hash-mismatch"
  /** The profile has a function of that name, which this binary declares but never uses. */
  | "unused-here"
  /** Two functions have one name, so that the counts of one are left out, or each shows those of both. */
  | "same-name"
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
  [UNUSED_HERE]: {
    code: "unused-here",
    message: "mismatched data: this binary never uses the function, and its counts are from one that does",
    remedy: "Add that binary to the report.",
  },
  [HIDDEN_BY_EARLIER]: {
    code: "same-name",
    message: "counts left out: an earlier binary has another build of the function",
    remedy: "Report on each build by itself.",
  },
  [HAS_NAMESAKE]: {
    code: "same-name",
    message: "counts left out: another function of the same name ran, and no binary maps it",
    remedy:
      "It is from another build or program, or the linker kept one mapping of two, as for static functions in files of one name.",
  },
  [SHARED_RECORD]: {
    code: "same-name",
    message: "counts are mixed: the profile cannot tell a function from an earlier one of its name and structure",
    remedy: "Each shows the counts of both. Report on each program with its own profiles.",
  },
};
