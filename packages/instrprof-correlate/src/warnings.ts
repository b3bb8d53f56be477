import type { Diagnostic } from "@profkit/primitives";

/** Something that correlation could not prove, or had to leave out. Those that can come once a function name it. */
export type CorrelationWarning = Diagnostic<
  "unproven-match" | "unclaimed-counters" | "bitmaps-lost" | "incomplete-function" | "address-out-of-range"
>;

export type OnWarning = (warning: CorrelationWarning) => void;
