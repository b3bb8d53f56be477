// What the kernel and its callers share.

/** Why the kernel fails. Some reasons come with a field, and then a number. */
export const TRUNCATED = 1;
export const LEB_TOO_LARGE = 2;
export const NOT_32_BITS = 3;
export const BAD_TAG = 4;
export const LATE_SENTINEL = 5;
export const LATE_ABSOLUTE = 6;
export const SPAN_TOO_WIDE = 7;
export const RECORD_CHANGED = 8;

/** The fields that a message can name. */
export const ANY_FIELD = 0;
export const PROBE_COUNT = 1;
export const INLINEE_COUNT = 2;
export const PROBE_INDEX = 3;
export const DISCRIMINATOR = 4;
export const CALL_INDEX = 5;
export const INLINEE_GUID = 6;
export const DESCRIPTOR_HEAD = 7;
export const DESCRIPTOR_NAME = 8;

// What the addresses of a top-level record count from.

/** The symbol whose name hashes to the record's GUID. */
export const OWN_SYMBOL = 0;
/** The symbol that the record's sentinel names. */
export const SENTINEL = 1;
/** An address in the record. */
export const ABSOLUTE = 2;
/** The last address of the record before, which goes back to an absolute one. */
export const CARRIED = 3;
