// Shared with the kernel. There, a profile is a list of rows, each of which names an earlier one as its parent.

/** How deep inlinees may nest. */
export const MAX_INLINE_DEPTH = 1000;
/** clang refuses a whole profile for one larger line offset or probe index. */
export const MAX_LINE = 0xffff;
/** In a context of the text form. LLVM would read a larger one as 0. */
export const MAX_CALLER_LINE = 0x7fff_ffff;
export const MAX_NAME_BYTES = 1 << 28;

export const ROW_BYTES = 40;
/** The parent of the rows that have none. */
export const ROOT = 0;
/** One word of a row holds the number of its name and, in this many low bits, its kind. */
export const KIND_BITS = 4;

/** A frame of a context. It is the parent of the next frame, or of the function. */
export const CALLER = 1;
export const FUNCTION = 2;
export const INLINEE = 3;
export const HEAD = 4;
export const BODY = 5;
/** Its parent is a BODY row. */
export const TARGET = 6;
export const VTABLE = 7;
export const SYMBOL = 8;
/** The hash is in place of the location. */
export const SYMBOL_HASH = 9;

// What the rows of an input turn out to hold.
export const HAS_PLAIN_NAME = 1;
export const HAS_UNIQUE_SUFFIX = 2;
export const HAS_CHECKSUM = 4;
export const HAS_CONTEXT = 8;
export const HAS_SHOULD_INLINE = 16;
export const HAS_REPEATED_TARGET = 32;
export const HAS_ATTRIBUTES = 64;
export const HAS_VTABLES = 128;

// Which entries a section holds.
export const ALL_ENTRIES = 0;
export const NESTED_ENTRIES = 1;
export const FLAT_ENTRIES = 2;

// Why the kernel fails.
export const TOO_DEEP = 1;
export const LINE_TOO_LARGE = 2;
export const NOT_32_BITS = 3;
export const NOT_64_BITS = 4;
export const NAME_TOO_LONG = 5;
export const TAB_INDENT = 6;
export const BAD_HEADER = 7;
export const MIXED_CONTEXTS = 8;
export const BAD_CALLER = 9;
export const LOCATED_LEAF = 10;
export const NO_FUNCTION = 11;
export const BAD_METADATA = 12;
export const BAD_LOCATION = 13;
export const BAD_TARGET = 14;
export const MIXED_CHECKSUMS = 15;
export const CUT_SHORT = 16;
export const BAD_NAME_INDEX = 17;
export const BAD_CONTEXT_INDEX = 18;
export const EMPTY_CONTEXT = 19;
export const TWO_ENTRIES = 20;
export const UNWRITABLE_NAME = 21;
export const METADATA_IN_CONTEXT = 22;
export const UNWRITABLE_LINE = 23;
