// Shared with the kernel.

// How a release of llvm-cov behaves. src/releases.ts says which has which.
export const FOLDS_ONE_OUTCOME = 1;
export const LISTS_MACRO_BRANCHES = 2;
export const MAPS_ANY_ENTRY = 4;
export const IGNORES_OTHER_CS_BIT = 8;
export const HAS_GAP_FLAG = 16;
export const HAS_BRANCHES = 32;
export const SORTS_BRANCHES_BY_PATH = 64;
export const JOINS_COUNTS_BY_OR = 128;
/** No counter is large enough for a sum to reach 2^63, so such a count is a difference below zero. */
export const HAS_SMALL_COUNTERS = 256;
/** A function that was taken for never run hides that of a later binary, for which the profile has counts. */
export const KEEPS_UNMATCHED = 512;

// What is wrong with a function and its counts. Lower numbers are the faults of a mapping's record.
export const OTHER_HASH = 100;
export const OTHER_HASH_KEPT = 101;
export const TOO_FEW_COUNTERS = 102;
export const NEGATIVE_COUNT = 103;
export const MISREAD_DECISIONS = 104;
export const UNUSED_HERE = 105;
export const HIDDEN_BY_EARLIER = 106;
export const SHARED_RECORD = 107;
/** The profile has another function of its name, which a later binary may yet bring. */
export const HAS_NAMESAKE = 108;

/** Of a region, beside the two folded flags. */
export const EXCLUDED = 4;

// Of a line, in a file's table of exclusions.
export const LINE_EXCLUDED = 1;
export const BRANCHES_EXCLUDED = 2;

// The sizes of rows that JavaScript reads.
export const SEGMENT_BYTES = 24;
export const RUN_BYTES = 24;
