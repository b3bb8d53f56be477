// The numbers that the kernel and its JavaScript agree on.

// Why the kernel failed.
export const TRUNCATED = 1;
export const OUTSIDE_SECTION = 2;
export const LEB_TOO_LARGE = 3;
export const UNENDED_STRING = 4;
export const UNSUPPORTED_SIZE = 5;
export const UNKNOWN_FORM = 6;
export const INDIRECT_IMPLICIT = 7;
export const SUPPLEMENTARY_VALUE = 8;
export const TOO_MANY_ATTRIBUTES = 9;
export const NAMELESS_ATTRIBUTE = 10;
export const UNKNOWN_ABBREVIATION = 11;
export const OUTSIDE_UNIT = 12;
export const TOO_MANY_ORIGINS = 13;
export const UNKNOWN_RANGE_KIND = 14;
export const TOO_MANY_RANGES = 15;
export const TOO_MANY_REREADS = 16;
export const ZERO_LINE_RANGE = 17;
export const PATHLESS_FILE = 18;
export const UNENDED_SEQUENCE = 19;

export const MAX_ATTRIBUTES = 256;
export const MAX_ORIGINS = 64;
export const MAX_RANGES = 33_554_432;
export const MAX_REREADS = 64;

// The sections that the kernel asks for whole.
export const ABBREV = 0;
export const ADDR = 1;
export const RANGES = 2;
export const RNGLISTS = 3;
export const STR_OFFSETS = 4;

// A string is given as `offset * STRING_PLACES + place`, and as 0 if there is none.
export const STRING_PLACES = 4;
export const IN_STR = 1;
export const IN_LINE_STR = 2;
/** In a unit or a line table. The offset is an address in the kernel's memory. */
export const IN_PLACE = 3;

/** In place of an offset in `.debug_str`. */
export const NO_STRING = -1;

// What a constant's 64 bits are.
export const NO_CONSTANT = 0;
export const UNSIGNED_CONSTANT = 1;
export const SIGNED_CONSTANT = 2;

// The 32-bit cells of a row of the kernel's results.
export const LOCATION_CELLS = 7;
export const SCOPE_CELLS = 6;
export const VARIABLE_CELLS = 4;

/** Where the answers of one call lie, counted from `answers()`. */
export const ANSWER_BYTES = 16;
