import { OptionError } from "@profkit/profiles";
import { watchFolder } from "@profkit/profiles/node";
import { reportFailure } from "../failure.js";
import { runJob } from "../job.js";
import { type MergeFlags, mergeOptionsOf } from "../merge/job-options.js";
import { Lifetime } from "./lifetime.js";
import type { WatchOptions } from "./options.js";
import { StatusLine } from "./status-line.js";

/** `merge --watch`. The command's exit status wins over that of a failed watch. */
export async function runWatch(
  folder: string,
  command: readonly string[],
  flags: MergeFlags & WatchOptions,
): Promise<void> {
  const lifetime = new Lifetime();
  const statusLine = new StatusLine({ hasCommand: command.length > 0 });
  try {
    await runJob(flags, (options) =>
      watchFolder(folder, {
        ...mergeOptionsOf(options),
        run: (variables) => lifetime.run(command, variables),
        onStatus: (status) => statusLine.update(status),
      }).finally(() => statusLine.end()),
    );
  } catch (error) {
    lifetime.abandon();
    if (error instanceof OptionError) throw error;
    process.exitCode = reportFailure(error);
  }
  if (lifetime.status) process.exitCode = lifetime.status;
}
