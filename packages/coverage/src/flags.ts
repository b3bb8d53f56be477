/** Of a segment: it is code. Otherwise it was skipped, or lies between functions. */
export const HAS_COUNT = 1;
/** Of a segment: a region starts here. Otherwise an outer one goes on. */
export const IS_REGION_ENTRY = 2;
/** Of a segment: it is the space between two statements. */
export const IS_GAP = 4;

/** Of a line: two or more regions start on it. */
export const HAS_SEVERAL_REGIONS = 1;
/** Of a line: it ran, but a region that starts on it did not. */
export const IS_PARTLY_RUN = 2;

/** Of a branch: its condition is never true. */
export const TRUE_FOLDED = 1;
/** Of a branch: its condition is never false. */
export const FALSE_FOLDED = 2;
