import { existsSync, statSync } from "node:fs";
import { reportFailure, UsageError } from "../failure.js";
import type { InstrMergeOptions } from "../instrumentation/accumulator.js";
import { checkWritable } from "../io/output-checks.js";
import { joinPath } from "../io/paths.js";
import { unfinishedWatch } from "../merge/inputs.js";
import { DeletingFold } from "./deleting-fold.js";
import type { Fold } from "./fold.js";
import { KeepingFold } from "./keeping-fold.js";
import { Lifetime } from "./lifetime.js";
import { CAN_SEE_OPEN_FILES } from "./open-files.js";
import { STATE_FOLDER, type WatchOptions } from "./options.js";
import { WatchedFolder } from "./watched-folder.js";

const POLL_MILLISECONDS = 150;

/** `merge --watch`. */
export async function runWatch(
  folderPath: string,
  commandLine: readonly string[],
  options: InstrMergeOptions & WatchOptions,
): Promise<void> {
  checkUsage(options);
  const state = joinPath(folderPath, STATE_FOLDER);
  if (!options.delete && existsSync(state)) throw unfinishedWatch(state);
  const folder = new WatchedFolder(folderPath, [options.output, options.report, state], {
    isEmptied: options.delete === true,
  });
  checkWritable(options.output);
  const fold = await (options.delete ? DeletingFold : KeepingFold).create(folder, options);
  const lifetime = new Lifetime(commandLine, joinPath(folder.realPath, profilePattern(options)));
  try {
    await foldUntilEnd(fold, lifetime).catch((error) => fold.ledger.abort(error));
  } catch (error) {
    lifetime.abandon();
    process.exitCode = reportFailure(error);
  }
  if (lifetime.status) process.exitCode = lifetime.status;
}

async function foldUntilEnd(fold: Fold, lifetime: Lifetime): Promise<void> {
  while (lifetime.status === undefined) {
    const start = performance.now();
    await fold.step();
    // Resting as long as the step took leaves the tests at least half of this core.
    await lifetime.pause(Math.max(POLL_MILLISECONDS, Math.min(performance.now() - start, 10 * POLL_MILLISECONDS)));
  }
  for (const { path } of await fold.finish()) {
    const message = "files that a program still has open are left for the next run";
    fold.ledger.warnings.add({ code: "in-use", message }, path);
  }
  fold.ledger.conclude(() => {});
}

// %m keeps a run whose pid is used again, but with it the runtime adds two counter-only modules of one size together.
function profilePattern({ debugInfo = [], binaryFile = [], correlate, debugFileDirectory }: InstrMergeOptions): string {
  const mayHaveSeveralModules = debugInfo.length + binaryFile.length > 1 || correlate || debugFileDirectory;
  return mayHaveSeveralModules ? "%p.profraw" : "%p-%m.profraw";
}

function checkUsage(options: InstrMergeOptions & WatchOptions): void {
  if (options.output === "-" || statSync(options.output, { throwIfNoEntry: false })?.isFile() === false) {
    throw new UsageError("--watch needs -o with a regular file");
  }
  if (options.delete && !CAN_SEE_OPEN_FILES && process.env.LLVM_PROFILE_FILE?.includes("%c")) {
    throw new UsageError(
      "--delete is not safe with continuous mode (%c) here: only Linux tells which files are in use",
    );
  }
}
