import type { ProfileFlags } from "../flags.js";

/** Stands for the value 0: a call target or vtable that no record names. */
export const EXTERNAL_SYMBOL = "** External Symbol **";

/** A line that is taken for a bitmap's size. Swift's mangled names begin with `$` too, but go on with a letter. */
export const BITMAP_SIZE = /^\$([\s\d+-]|$)/;

/** What each header line sets, without its colon. */
export const HEADER_LINES: ReadonlyMap<string, Partial<ProfileFlags>> = new Map([
  ["fe", {}],
  ["ir", { ir: true }],
  ["csir", { ir: true, contextSensitive: true }],
  ["entry_first", { entryFirst: true }],
  ["not_entry_first", { entryFirst: false }],
  ["instrument_loop_entries", { loopEntries: true }],
  ["single_byte_coverage", { byteCoverage: true }],
  ["temporal_prof_traces", { temporal: true }],
]);
