import { dispatch } from "./dispatch.js";
import { reportFailure } from "./failure.js";

export async function main(commandLine: readonly string[]): Promise<void> {
  try {
    await dispatch(commandLine);
  } catch (error) {
    process.exit(reportFailure(error));
  }
}
