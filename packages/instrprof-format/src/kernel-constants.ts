// What the kernel and its callers agree on.

/** Call targets, memory operation sizes and vtables, numbered 0 to 2 in every format. */
export const VALUE_KINDS = 3;
export const CALL_TARGET = 0;
export const MEMORY_SIZE = 1;
export const VTABLE = 2;
/** A site's entry count is one byte. */
export const MAX_SITE_ENTRIES = 255;

// The reasons for which the kernel fails. kernel-faults.ts and raw/layout.ts word them.
export const SHORT_FIELD = 0;
export const SHORT_VALUE_BLOCK = 1;
export const SHORT_COUNTERS = 2;
export const SHORT_BITMAP = 3;
export const SHORT_KEY = 4;
export const SHORT_ITEM = 5;
export const BUCKET_OUTSIDE = 6;
export const BUCKETS_OVERLAP = 7;
export const WRONG_NAME_HASH = 8;
export const NO_COUNTERS = 9;
export const BAD_VALUE_BLOCK = 10;
export const OTHER_SITES = 11;
export const FULL_BUCKET = 12;
export const RECORD_WITHOUT_COUNTERS = 13;
export const RECORD_COUNTERS_OUTSIDE = 14;
export const RECORD_BITMAP_OUTSIDE = 15;
export const RECORDS_CLAIM_TOO_MUCH = 16;
export const FILE_TOO_LARGE = 17;

// What adding a table to the totals can run into.
export const COUNTER_MISMATCH = 0;
export const BITMAP_MISMATCH = 1;
export const SITE_MISMATCH = 2;
export const COUNTER_OVERFLOW = 3;
export const VALUE_OVERFLOW = 4;

// The first indexed version with each change of a record's layout.
export const COUNTER_COUNT_SINCE = 2;
export const VALUE_SITES_SINCE = 3;
export const BITMAPS_SINCE = 11;
export const PACKED_BITMAPS_SINCE = 14;
