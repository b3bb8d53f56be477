import { type Diagnostic, FormatError } from "@profkit/primitives";
import { describeError } from "./system-errors.js";

/** What became of one input. It is plain data, so a worker can post it. */
export type Outcome =
  { readonly status: "merged"; readonly warnings: readonly Diagnostic[] } | { readonly status: "empty" } | Failure;

/** A damaged input is one that a merge may skip. A refused one is whole, but does not belong here. */
export interface Failure extends Diagnostic {
  readonly status: "damaged" | "refused";
}

const BLANKS = new Set([0x09, 0x0a, 0x0d, 0x20]);

// Any other system error is the machine's, such as a lack of descriptors or a failing disk, and ends the merge.
const FILE_ERRORS = new Set(["ENOENT", "EACCES", "EPERM", "EISDIR", "ELOOP", "ENXIO"]);

/** Reads the input at `path` and passes it to `use`, which returns its warnings. */
export function outcomeOf(
  path: string,
  read: () => Uint8Array,
  use: (bytes: Uint8Array) => readonly Diagnostic[],
): Outcome {
  try {
    const bytes = read();
    return bytes.every((byte) => BLANKS.has(byte)) ? { status: "empty" } : { status: "merged", warnings: use(bytes) };
  } catch (error) {
    return failureOf(path, error);
  }
}

/** What an error in reading or adding an input makes of it. An error of the machine's is thrown on. */
export function failureOf(path: string, error: unknown): Failure {
  if (error instanceof FormatError) {
    const { code, remedy, remedyCode, input } = error;
    const isDamage = input === path && code !== "mismatch" && code !== "missing";
    return { status: isDamage ? "damaged" : "refused", code, message: describeError(error), remedy, remedyCode };
  }
  const { code = "", path: failedPath } = (error ?? {}) as NodeJS.ErrnoException;
  if (!FILE_ERRORS.has(code)) throw error;
  return { status: failedPath === path ? "damaged" : "refused", code, message: describeError(error) };
}
