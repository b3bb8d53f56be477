/** Something that may make a profile less true than it looks. The work goes on. */
export interface SampleWarning {
  readonly code: /** A text profile ends inside its last line, as it would if it were cut short. */
    | "open-end"
    /** The samples may be of another build, file or process. */
    | "unsure-binary"
    /** The compiler left out or misplaced some probes. */
    | "faulty-probes";
  readonly message: string;
  readonly remedy?: string;
}
