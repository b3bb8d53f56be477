import { check } from "../check.js";
import type { Fit } from "../job/fit.js";
import type { CheckOptions } from "../kinds.js";
import { DiskFinder, readBuildsAt } from "./binaries.js";
import { type ReadOptions, readProfileAt } from "./file-jobs.js";

/** How much of the profile at a path still applies to the build that `binary` names by its paths. */
export async function checkFile(path: string, options: CheckOptions & ReadOptions): Promise<Fit> {
  const input = await readProfileAt(path, options);
  const finder = new DiskFinder(options);
  try {
    return check(input, { ...options, binary: readBuildsAt(options.binary, options), finder });
  } finally {
    finder.close();
  }
}
