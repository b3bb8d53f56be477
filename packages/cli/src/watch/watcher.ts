import type { InputLog, MergeInput } from "@profkit/profiles/files";

/** One way to keep the output up to date with a folder. */
export interface Watcher {
  /** Takes in the files that are finished, and saves the output if there were any. */
  step(): void;
  /** Takes in all that can be, saves the output, and returns the files that were still open. */
  finish(): Promise<readonly MergeInput[]>;
  readonly log: InputLog;
}
