/** Something that was left out, could not be proved, or may not match. The work goes on. */
export interface Diagnostic<Code extends string = string> {
  /** Programs match on this, never on the message. */
  readonly code: Code;
  /** A warning if absent. */
  readonly level?: "note" | "error";
  /** The same text for each diagnostic of one cause, so that they can be grouped. */
  readonly message: string;
  /** Further lines. */
  readonly details?: readonly string[];
  /** What the user can do next, in whole sentences. */
  readonly remedy?: string;
  /** Names the remedy, so that a front end can word it with its own options. */
  readonly remedyCode?: string;
  /** The function concerned, if it is one. */
  readonly functionName?: string;
  /** The label of the input concerned, where a job has several. */
  readonly input?: string;
  /** The label of the binary concerned. */
  readonly binary?: string;
  /** The option concerned, which the message names. */
  readonly option?: string;
  /** For a mismatch, the label of the input whose record was kept. */
  readonly earlierInput?: string;
}
