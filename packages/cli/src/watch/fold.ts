import type { MergeInput } from "../merge/accumulator.js";
import type { Ledger } from "../merge/ledger.js";

/** One way to keep the output up to date with a folder. */
export interface Fold {
  /** Takes in the files that are finished, and saves the output if there were any. */
  step(): Promise<void>;
  /** Takes in all that can be, saves the output, and returns the files that were still open. */
  finish(): Promise<readonly MergeInput[]>;
  readonly ledger: Ledger;
}
