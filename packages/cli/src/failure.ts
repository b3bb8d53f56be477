import { FormatError } from "@profkit/primitives";
import { describeError, systemReason } from "@profkit/profiles/files";
import { printMessage } from "./terminal/messages.js";
import { remedyOf } from "./terminal/remedies.js";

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

const STATUS_OF_SIGPIPE = 141;

/** Prints an error and returns the exit status for it. */
export function reportFailure(error: unknown): number {
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  // The reader has left, as `head` does: end as quietly as a C program would.
  if (code === "EPIPE") return STATUS_OF_SIGPIPE;
  if (error instanceof CommandError) {
    printMessage("error", error.message, error.remedy);
    return error.status;
  }
  if (error instanceof FormatError) printMessage("error", describeError(error), remedyOf(error));
  else if (systemReason(error) !== undefined) printMessage("error", describeError(error));
  else if (isOutOfMemory(error)) printMessage("error", ...describeOutOfMemory(error));
  else if (process.env.PROFKIT_DEBUG) console.error(error);
  else printMessage("error", `unexpected: ${error}`, "Please report this. PROFKIT_DEBUG=1 prints the details.");
  return 1;
}

/** The message and remedy. A library that has reached a limit of its own names it after a colon. */
export function describeOutOfMemory({ message }: RangeError): [message: string, remedy?: string] {
  return message.startsWith("out of memory: ")
    ? [message]
    : ["out of memory", "Free some, or raise the process's limits."];
}

// V8 gives no code to the error for an array that it cannot allocate.
function isOutOfMemory(error: unknown): error is RangeError {
  return (
    error instanceof RangeError && ("code" in error ? error.code === "ENOMEM" : /allocation failed/.test(error.message))
  );
}
