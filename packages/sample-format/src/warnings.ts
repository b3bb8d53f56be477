import type { Diagnostic } from "@profkit/primitives";

/** Something that may make a profile less true than it looks. The work goes on. */
export type SampleWarning = Diagnostic<
  /** A text profile ends inside its last line, as it would if it were cut short. */
  | "open-end"
  /** A line of text names one call target twice. */
  | "repeated-target"
  /** A size limit cost some entries, or samples fell on code with no probes or lines. */
  | "left-out"
  /** The samples may be of another build, file or process. */
  | "unsure-binary"
  /** The compiler left out or misplaced some probes. */
  | "faulty-probes"
>;
