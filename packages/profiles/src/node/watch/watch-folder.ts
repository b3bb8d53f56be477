import { existsSync, statSync } from "node:fs";
import { OptionError } from "../../job/job.js";
import { Files } from "../files.js";
import { STATE_FOLDER, unfinishedWatch } from "../folders.js";
import { checkMergePlaces, type MergeFilesOptions } from "../merge-files.js";
import type { MergeReport } from "../merge-report.js";
import { canSeeOpenFiles } from "../open-files.js";
import { checkWritable } from "../output-checks.js";
import { joinPath } from "../paths.js";
import { DeletingWatcher } from "./deleting-watcher.js";
import { KeepingWatcher } from "./keeping-watcher.js";
import { WatchedFolder } from "./watched-folder.js";
import type { Watcher, WatchStatus } from "./watcher.js";
import { Writers } from "./writers.js";

/** The options of {@link watchFolder}. */
export interface WatchFolderOptions extends MergeFilesOptions {
  /** Deletes each file once its counts are saved, and adds to what the output holds. */
  readonly delete?: boolean;
  /** Starts the programs, with these variables added to their environment. The watch ends when the promise settles. */
  readonly run: (variables: Readonly<Record<string, string>>) => Promise<unknown>;
  /** Told how far the watch has come, several times a second. */
  readonly onStatus?: (status: WatchStatus) => void;
}

const POLL_MILLISECONDS = 150;

/** Merges the raw profiles that appear in a folder while programs run, and keeps the output up to date. */
export async function watchFolder(path: string, given: WatchFolderOptions): Promise<MergeReport> {
  const options = { ...given, files: given.files ?? new Files() };
  const { output } = options;
  checkOptions(options);
  const state = joinPath(path, STATE_FOLDER);
  if (!options.delete && existsSync(state)) throw unfinishedWatch(state);
  const folder = new WatchedFolder(path, [output, options.report, state], { isEmptied: options.delete === true });
  checkWritable(output);
  const watcher = options.delete ? await DeletingWatcher.create(folder, options) : new KeepingWatcher(folder, options);
  try {
    await watchUntilEnd(watcher, folder, options).catch((error) => watcher.log.abort(error));
    return watcher.log.conclude(() => {}, existsSync(output) ? `${output} is incomplete` : undefined);
  } finally {
    folder.startedRuns.close();
    watcher.close();
  }
}

async function watchUntilEnd(watcher: Watcher, folder: WatchedFolder, options: WatchFolderOptions): Promise<void> {
  const { onDiagnostic, onStatus, signal } = options;
  const writers = new Writers(folder, options);
  while (!writers.haveEnded()) {
    signal?.throwIfAborted();
    const start = performance.now();
    watcher.step();
    onStatus?.(watcher.status);
    // Resting as long as the step took leaves the tests at least half of this core.
    await writers.pause(Math.max(POLL_MILLISECONDS, Math.min(performance.now() - start, 10 * POLL_MILLISECONDS)));
  }
  for (const { path } of await watcher.finish()) {
    const message = "files that a program still has open are left for the next run";
    onDiagnostic?.({ code: "in-use", message, input: path });
  }
  onStatus?.(watcher.status);
  writers.reportLosses(watcher.log);
}

function checkOptions(options: WatchFolderOptions): void {
  const { output, remapping, remappingFile, excludeFunction } = options;
  checkMergePlaces(options);
  if (output === "-" || statSync(output, { throwIfNoEntry: false })?.isFile() === false) {
    throw new OptionError("output", "must be a regular file for a watch");
  }
  if (!options.delete) return;
  // The output is read back at a restart, and would be renamed twice. A filter would drop what is then deleted.
  if (remapping || remappingFile || options.function || excludeFunction) {
    throw new OptionError("delete", "cannot be used with a filter or a remapping");
  }
  // Once the output has a function's new name, the counts that come later under its old one are not paired.
  if (options.match)
    throw new OptionError("delete", "cannot be used while matching a build; match the result afterwards");
  if (!canSeeOpenFiles() && process.env.LLVM_PROFILE_FILE?.includes("%c")) {
    throw new OptionError(
      "delete",
      "is not safe with continuous mode (%c) here: only Linux tells which files are in use",
    );
  }
}
