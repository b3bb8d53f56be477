import { type Command, Option } from "commander";

export interface WatchOptions {
  readonly watch?: string;
  readonly delete?: true;
}

export function addWatchOptions(command: Command): void {
  command
    .addOption(
      new Option(
        "--watch <folder>",
        "add raw files as they appear, until the command after -- ends or a signal comes",
      ).conflicts(["inputFiles", "weightedInput", "include", "expectShards"]),
    )
    .addOption(new Option("--delete", "delete each file once its counts are saved, and add to the output"));
}
