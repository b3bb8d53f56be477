import { getSystemErrorMap } from "node:util";
import { FormatError } from "@profkit/primitives";
import { describeFault, inputName } from "../text/fault.js";

/** Runs work on a file that another process may remove at any moment, and gives undefined if it has. */
export function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Runs work on a file, and names that file in any system error, whichever path the failed call had. */
export function asFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (systemReason(error) !== undefined) (error as NodeJS.ErrnoException).path = path;
    throw error;
  }
}

/** The system's words for an error of its own, such as "no such file or directory". */
export function systemReason(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
}

/** An error as one line that names its file. */
export function describeError(error: unknown): string {
  if (error instanceof FormatError) return describeFault(error);
  const reason = systemReason(error);
  const { path, message } = error as NodeJS.ErrnoException;
  return reason !== undefined && path !== undefined ? `${inputName(path)}: ${reason}` : message;
}
