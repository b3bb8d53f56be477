// The kernel shares these numbers.

/** The keys of the annotations. */
export const NAME = 0;
export const HASH = 1;
export const COUNTER_COUNT = 2;
export const BITMAP_BITS = 3;

/** The cells of a row of `AnnotatedVariables`. */
export const SUBPROGRAM = 2;
export const PRESENT = 3;
export const VALUES = 4;
/** In `PRESENT`, a key's bit is this much higher if its value is a string. */
export const AS_STRING = 16;

/** The sections that variables lie in. */
export const COUNTERS = 0;
export const BITMAPS = 1;
/** The offset of a variable that lies in none. */
export const NOWHERE = -1;

/** Why a variable is left out. */
export const INCOMPLETE = 0;
export const OUT_OF_RANGE = 1;

/** The kernel's lists. The first three have an item for each function, and the others tell of the last unit. */
export const HASHES = 0;
export const COUNTER_OFFSETS = 1;
export const COUNTER_COUNTS = 2;
export const PLACED_ROWS = 3;
export const BITMAP_ROWS = 4;
export const LIST_COUNT = 5;
