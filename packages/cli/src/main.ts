import { dispatch } from "./dispatch.js";
import { reportFailure } from "./failure.js";
import { lacksAddressSpace, restartWithFlag } from "./process/address-space.js";

export async function main(commandLine: readonly string[]): Promise<void> {
  try {
    if (lacksAddressSpace()) await restartWithFlag();
    else await dispatch(commandLine);
  } catch (error) {
    process.exit(reportFailure(error));
  }
}
