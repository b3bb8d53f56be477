import { basename } from "node:path";
import { wordsOfProgram } from "./command-table.js";
import { dispatch } from "./dispatch.js";
import { reportFailure } from "./failure.js";
import { lacksAddressSpace, restartWithFlag } from "./process/address-space.js";

/** `program` is the name under which profkit was started. */
export async function main(program: string, commandLine: readonly string[]): Promise<void> {
  try {
    if (lacksAddressSpace()) await restartWithFlag();
    else await dispatch([...wordsOfProgram(basename(program)), ...commandLine]);
  } catch (error) {
    process.exit(reportFailure(error));
  }
}
