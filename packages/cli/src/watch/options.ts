import type { MergeFilesOptions } from "@profkit/profiles/node";
import { type Command, Option } from "commander";

export interface WatchOptions {
  readonly watch?: string;
  readonly delete?: true;
}

/** The options of the watch itself. */
export interface WatchJobOptions extends MergeFilesOptions {
  readonly deletes: boolean;
}

export function addWatchOptions(command: Command): void {
  command
    .addOption(
      new Option(
        "--watch <folder>",
        "add raw files as they appear, until the command after -- ends or a signal comes",
      ).conflicts(["inputFiles", "weightedInput", "include", "expectShards"]),
    )
    .addOption(
      // The output is read back at a restart, and would be renamed twice. A filter would drop what is then deleted.
      new Option("--delete", "delete each file once its counts are saved, and add to the output").conflicts([
        "remappingFile",
        "function",
        "excludeFunction",
      ]),
    );
}
