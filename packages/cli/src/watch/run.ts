import { existsSync, statSync } from "node:fs";
import {
  canSeeOpenFiles,
  checkMergePlaces,
  checkWritable,
  joinPath,
  STATE_FOLDER,
  unfinishedWatch,
} from "@profkit/profiles/files";
import { UsageError } from "../failure.js";
import { DeletingWatcher } from "./deleting-watcher.js";
import { KeepingWatcher } from "./keeping-watcher.js";
import { Lifetime } from "./lifetime.js";
import type { WatchJobOptions } from "./options.js";
import { WatchedFolder } from "./watched-folder.js";
import type { Watcher } from "./watcher.js";

const POLL_MILLISECONDS = 150;

/** How a watch ended. */
export interface WatchEnd {
  /** The command's exit status. */
  readonly ofCommand?: number;
  /** Why the watch itself failed. */
  readonly error?: unknown;
}

/** `merge --watch`. */
export async function runWatch(
  folderPath: string,
  commandLine: readonly string[],
  options: WatchJobOptions,
): Promise<WatchEnd> {
  checkMergePlaces(options);
  checkUsage(options);
  const state = joinPath(folderPath, STATE_FOLDER);
  if (!options.deletes && existsSync(state)) throw unfinishedWatch(state);
  const folder = new WatchedFolder(folderPath, [options.output, options.report, state], {
    isEmptied: options.deletes,
  });
  checkWritable(options.output);
  const watcher = options.deletes ? await DeletingWatcher.create(folder, options) : new KeepingWatcher(folder, options);
  const lifetime = new Lifetime(commandLine, joinPath(folder.realPath, profilePattern(options)));
  try {
    await watchUntilEnd(watcher, lifetime, options).catch((error) => watcher.log.abort(error));
    const { output } = options;
    watcher.log.conclude(() => {}, existsSync(output) ? `${output} is incomplete` : undefined);
    return { ofCommand: lifetime.status };
  } catch (error) {
    lifetime.abandon();
    return { ofCommand: lifetime.status, error };
  }
}

async function watchUntilEnd(watcher: Watcher, lifetime: Lifetime, { onDiagnostic }: WatchJobOptions): Promise<void> {
  while (lifetime.status === undefined) {
    const start = performance.now();
    watcher.step();
    // Resting as long as the step took leaves the tests at least half of this core.
    await lifetime.pause(Math.max(POLL_MILLISECONDS, Math.min(performance.now() - start, 10 * POLL_MILLISECONDS)));
  }
  for (const { path } of await watcher.finish()) {
    const message = "files that a program still has open are left for the next run";
    onDiagnostic?.({ code: "in-use", message, input: path });
  }
}

// %m keeps a run whose pid is used again, but with it the runtime adds two counter-only modules of one size together.
function profilePattern({ debugInfo = [], binaryFile = [], correlate, debugFileDirectory }: WatchJobOptions): string {
  const mayHaveSeveralModules = debugInfo.length + binaryFile.length > 1 || correlate || debugFileDirectory;
  return mayHaveSeveralModules ? "%p.profraw" : "%p-%m.profraw";
}

function checkUsage(options: WatchJobOptions): void {
  if (options.output === "-" || statSync(options.output, { throwIfNoEntry: false })?.isFile() === false) {
    throw new UsageError("--watch needs -o with a regular file");
  }
  if (options.deletes && !canSeeOpenFiles() && process.env.LLVM_PROFILE_FILE?.includes("%c")) {
    throw new UsageError(
      "--delete is not safe with continuous mode (%c) here: only Linux tells which files are in use",
    );
  }
}
