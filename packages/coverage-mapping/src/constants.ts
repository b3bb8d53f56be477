// Shared with the kernels.

// The kinds of region, numbered as in the format and in llvm-cov's JSON.
export const CODE = 0;
export const EXPANSION = 1;
export const SKIPPED = 2;
export const GAP = 3;
export const BRANCH = 4;
export const DECISION = 5;
export const CONDITION = 6;

// Why a function's record cannot be used.
export const ENDS_EARLY = 1;
export const BYTES_LEFT_OVER = 2;
export const NO_SUCH_FILE = 3;
export const NO_SUCH_EXPRESSION = 4;
export const NO_SUCH_KIND = 5;
export const BAD_RANGE = 6;
export const BAD_EXPANSION = 7;
export const NO_REGIONS = 8;
export const CIRCULAR_EXPRESSION = 9;
export const BAD_DECISION = 10;
export const NO_SUCH_UNIT = 11;
export const NO_NAME = 12;
export const TOO_MANY_LINES = 13;
export const NESTED_TOO_DEEP = 14;

export const MAX_LINE = 4194304;
export const MAX_EXPANSION_DEPTH = 500;

// The low two bits of a counter. The rest is the number of a profile counter or an expression.
export const ZERO = 0;
export const COUNTER = 1;
export const SUBTRACT = 2;
export const ADD = 3;

export const REGION_BYTES = 48;
export const PART_BYTES = 32;
export const EXPRESSION_BYTES = 24;
