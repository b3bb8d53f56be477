// The numbers that the recording kernel and its JavaScript share.

/** perf's records have room for fewer. It records 127 unless told otherwise. */
export const MAX_FRAMES = 8192;
/** Hardware keeps 8 to 64 branch records. */
export const MAX_BRANCHES = 4096;
/** A source and a target. */
export const BRANCH_BYTES = 16;

/** In place of a process id, for a sample that has none. */
export const NO_PID = -1;

/** What a line of a script says of an address's file. The binaries are numbered from 0. */
export const UNNAMED_FILE = -1;
export const OTHER_FILE = -2;
export const MAX_BINARIES = 1000;

/** The kinds of recording. */
export const ADDRESSES = 0;
export const BRANCHES = 1;
export const STACKS = 2;

/** The context of what ran under no known caller. */
export const ROOT_CONTEXT = 0;

/** The tables of counts. */
export const RANGE_TABLE = 0;
export const BRANCH_TABLE = 1;
export const ADDRESS_TABLE = 2;

/** A slot of a table, in 32-bit cells: three of key, a value that is 0 in a free slot, and a 64-bit float. */
export const SLOT_CELLS = 6;
/** The value of a slot whose count is meant. */
export const COUNTED = 1;

/** What a script leaves in doubt, as bits. */
export const LACKS_PIDS = 1;
export const GUESSED_FILES = 2;
export const LOST_INLINED_LEAVES = 4;
export const HAS_STACKS = 8;
export const HAS_BUILD_IDS = 16;

/** Why the kernel fails. */
export const BAD_BRANCH = 1;
export const TOO_MANY_BRANCHES = 2;
export const TOO_MANY_FRAMES = 3;
export const TWO_REPEAT_COUNTS = 4;
export const PARTED_STACK = 5;
