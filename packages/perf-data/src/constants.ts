// Shared with the kernel. The numbers are those of linux/perf_event.h and perf's util/event.h.

export const RECORD_HEADER_BYTES = 8;
export const RECORD_MMAP = 1;
export const RECORD_LOST = 2;
export const RECORD_COMM = 3;
export const RECORD_FORK = 7;
export const RECORD_SAMPLE = 9;
export const RECORD_MMAP2 = 10;
export const RECORD_LOST_SAMPLES = 13;
export const RECORD_CALLCHAIN_DEFERRED = 22;
/** This one and those above it are perf's own, not the kernel's. */
export const RECORD_ATTR = 64;
export const RECORD_TRACING_DATA = 66;
export const RECORD_BUILD_ID = 67;
export const RECORD_FINISHED_ROUND = 68;
export const RECORD_AUXTRACE = 71;
export const RECORD_EVENT_UPDATE = 78;
export const RECORD_FEATURE = 80;
export const RECORD_COMPRESSED = 81;
export const RECORD_COMPRESSED2 = 83;

export const SAMPLE_IP = 1 << 0;
export const SAMPLE_TID = 1 << 1;
export const SAMPLE_TIME = 1 << 2;
export const SAMPLE_ADDR = 1 << 3;
export const SAMPLE_READ = 1 << 4;
export const SAMPLE_CALLCHAIN = 1 << 5;
export const SAMPLE_ID = 1 << 6;
export const SAMPLE_CPU = 1 << 7;
export const SAMPLE_PERIOD = 1 << 8;
export const SAMPLE_STREAM_ID = 1 << 9;
export const SAMPLE_RAW = 1 << 10;
export const SAMPLE_BRANCH_STACK = 1 << 11;
export const SAMPLE_STACK_USER = 1 << 13;
export const SAMPLE_IDENTIFIER = 1 << 16;
export const BRANCH_HW_INDEX = 1 << 17;

/** The process that holds the mappings of the operating system's kernel. */
export const KERNEL_PID = -1;
export const MAX_MAPPING_BYTES = 1 << 29;

// Why the kernel fails.
export const RECORD_TOO_SMALL = 1;
export const SAMPLE_TOO_SHORT = 2;
export const SAMPLE_BEFORE_EVENTS = 3;
export const TOO_MANY_MAPPINGS = 4;
