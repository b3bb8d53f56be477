// What kernel/probe-counts.kernel.ts and its caller share.

/** The parent of the top-level copies. */
export const ROOT_COPY = 0;

// A copy of a function, in 32-bit cells.
export const OWNER = 1;
export const CALL_INDEX = 2;
export const FIRST_LOCATION = 3;
export const LOCATION_COUNT = 4;
export const FIRST_CHILD = 5;
export const CHILD_COUNT = 6;
export const TOTAL = 8;
export const HEAD = 10;
export const COPY_CELLS = 12;

// A location of a copy, likewise.
export const LINE = 0;
export const DISCRIMINATOR = 1;
export const COUNT = 2;
export const LOCATION_CELLS = 4;
