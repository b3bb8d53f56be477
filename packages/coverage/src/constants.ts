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

// What is wrong with a function and its counts. Lower numbers are the faults of a mapping's record.
export const OTHER_HASH = 100;
export const OTHER_HASH_KEPT = 101;
export const TOO_FEW_COUNTERS = 102;
export const NEGATIVE_COUNT = 103;
export const MISREAD_DECISIONS = 104;

/** Of a region, beside the two folded flags. */
export const EXCLUDED = 4;

// Of a line, in a file's table of exclusions.
export const LINE_EXCLUDED = 1;
export const BRANCHES_EXCLUDED = 2;

// The sizes of rows that JavaScript reads.
export const SEGMENT_BYTES = 24;
export const RUN_BYTES = 24;
