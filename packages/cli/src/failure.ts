import { getSystemErrorMap } from "node:util";
import { FormatError, type FormatErrorDetails } from "@profkit/primitives";
import { printMessage } from "./terminal/messages.js";

interface CommandErrorOptions {
  /** What the user can do next, in whole sentences. */
  readonly remedy?: string;
  /** The exit status. Defaults to 1. */
  readonly status?: number;
  readonly cause?: unknown;
}

/** A failure that the user can act on. It is printed with no stack trace. */
export class CommandError extends Error {
  readonly remedy: string | undefined;
  readonly status: number;

  constructor(message: string, options: CommandErrorOptions = {}) {
    super(message, { cause: options.cause });
    this.remedy = options.remedy;
    this.status = options.status ?? 1;
  }
}

/** A wrong command line. Its exit status depends on the command. */
export class UsageError extends Error {}

/** Runs work that concerns one file, and puts the file's name into any `FormatError` or system error. */
export function withFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw blameFile(path, error);
  }
}

/** Runs work on a file that another process may remove at any moment, and gives undefined if it has. */
export function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** A `FormatError` or system error as a {@link CommandError} that names the file. Other errors pass through. */
export function blameFile(path: string, error: unknown): unknown {
  const name = path === "-" ? "standard input" : path;
  if (error instanceof FormatError) {
    return new CommandError(`${name}: ${describeFormatError(error)}`, { remedy: error.remedy, cause: error });
  }
  if (path.includes("\0") && error instanceof TypeError) {
    const remedy = "List one name a line, as `find -print` does.";
    return new CommandError(`${path.split("\0")[0]}: a NUL byte follows this name`, { remedy });
  }
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason === undefined ? error : new CommandError(`${name}: ${reason}`, { cause: error });
}

/** The cause and its place, with no file name. */
export function describeFormatError({ message, line, byteOffset, section }: FormatErrorDetails): string {
  if (line !== undefined) return `line ${line}: ${message}`;
  if (byteOffset === undefined) return section ? `${message} (in ${section})` : message;
  return `${message} (at byte ${byteOffset}${section ? ` of ${section}` : ""})`;
}

/** Prints an error and returns the exit status for it. */
export function reportFailure(thrown: unknown): number {
  const path = (thrown as NodeJS.ErrnoException | undefined)?.path;
  const error = path === undefined ? thrown : blameFile(path, thrown);
  if (error instanceof CommandError) {
    printMessage("error", error.message, error.remedy);
    return error.status;
  }
  if (error instanceof FormatError) {
    printMessage("error", describeFormatError(error), error.remedy);
  } else if (process.env.PROFKIT_DEBUG) {
    console.error(error);
  } else {
    printMessage("error", `unexpected: ${error}`, "Please report this. PROFKIT_DEBUG=1 prints the details.");
  }
  return 1;
}
