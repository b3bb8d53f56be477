// The numbers that the kernel and its JavaScript agree on.

// Why the kernel failed. The first comes with what was being read, and how many of those there should be.
export const TRUNCATED = 1;
export const TOO_MANY_ADDRESSES = 2;
export const UNKNOWN_STACK = 3;
export const STACK_TOO_DEEP = 4;
export const CROWDED_BUCKET = 5;
export const SUM_TOO_LARGE = 6;

// What was being read.
export const STACKS = 0;
export const ADDRESSES = 1;
export const BLOCKS = 2;
export const HISTOGRAM_CELLS = 3;

/** The runtime keeps at most 255. */
export const MAX_ADDRESSES = 1024;
/** Each address may stand for many inlined frames. */
export const MAX_STACK_DEPTH = 16_384;

export const FRAME_BYTES = 17;

// How two runs' values of a field combine, and the cells that say where an input has one.
export const BY_SUM = 0;
export const BY_MIN = 1;
export const BY_MAX = 2;
export const BY_LAST = 3;
export const SOURCE_CELLS = 6;

// The cause of a block's gap, where it is not a location.
export const NO_GAP = -1;
export const NO_CALLER = -2;
export const GAP_CELLS = 5;

// The verdicts.
export const NOT_COLD = 0;
export const COLD = 1;
export const HOT = 2;

// How a site refers to its call stack.
export const BY_RADIX_INDEX = 0;
export const BY_ROW = 1;
export const BY_FRAME_IDS = 2;
