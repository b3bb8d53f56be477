import type { Files } from "../files.js";
import type { MergeInput } from "../inputs.js";
import type { MergeFilesOptions } from "../merge-files.js";
import type { InputLog } from "../merge-report.js";

export interface WatcherOptions extends MergeFilesOptions {
  readonly files: Files;
}

/** How far a watch has come. */
export interface WatchStatus {
  /** How many files this run has added to the output. */
  readonly mergedFiles: number;
  /** The size of those that it has deleted. */
  readonly freedBytes: number;
}

/** One way to keep the output up to date with a folder. */
export interface Watcher {
  /** Takes in the files that are finished, and saves the output if there were any. */
  step(): void;
  /** Takes in all that can be, saves the output, and returns the files that were still open. */
  finish(): Promise<readonly MergeInput[]>;
  /** Lets go of locks and binaries. */
  close(): void;
  readonly log: InputLog;
  readonly status: WatchStatus;
}
