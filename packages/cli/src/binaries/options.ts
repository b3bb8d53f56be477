import type { Command } from "commander";
import { repeated } from "../arguments/values.js";

/** Where to look for binaries, for counter-only and heap profiles alike. */
export interface SearchOptions {
  readonly debugFileDirectory?: readonly string[];
}

export const SEARCH_HEADING = "Counter-only and heap profiles";

export function addSearchOptions(command: Command): Command {
  return command.option(
    "--debug-file-directory <folder>",
    "where to find debug files, and the binaries of counter-only profiles (repeatable)",
    repeated,
  );
}
