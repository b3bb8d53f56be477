/** Something that correlation could not prove, or had to leave out. */
export interface CorrelationWarning {
  readonly code:
    | "unproven-match"
    | "unclaimed-counters"
    | "bitmaps-lost"
    | "incomplete-function"
    | "address-out-of-range";
  readonly message: string;
  /** What the user can do next, in whole sentences. */
  readonly remedy?: string;
  /** Set for the warnings that can come once a function. */
  readonly functionName?: string;
}

export type OnWarning = (warning: CorrelationWarning) => void;
