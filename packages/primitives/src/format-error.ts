/** What is wrong with an input. Programs match on this, never on a message. */
export type FormatErrorCode =
  /** The bytes are not of the format that was asked for. */
  | "unrecognized"
  /** The format is known, but its version is not. */
  | "unsupported-version"
  /** Valid input that uses a feature which is not implemented. */
  | "unsupported"
  /** The input ends before the data that it announces. */
  | "truncated"
  /** The input contradicts itself or its format. */
  | "malformed"
  /** The input passes a stated limit of size or nesting. */
  | "limit"
  /** Inputs that are each valid do not belong together. */
  | "mismatch"
  /** Something that the work needs is absent: a section, a binary, a debug file. */
  | "missing";

/** The parts of a {@link FormatError}. */
export interface FormatErrorDetails {
  readonly code: FormatErrorCode;
  /** The cause, in lower case, with no file name and no full stop. */
  readonly message: string;
  /** Where in a binary input the fault lies. */
  readonly byteOffset?: number;
  /** Where in a text input the fault lies, counting from 1. */
  readonly line?: number;
  /** The section that `byteOffset` counts from, when that is not the file's start. */
  readonly section?: string;
  /** What the user can do next, in whole sentences. */
  readonly remedy?: string;
  /** Names the remedy, so that a front end can word it with its own options. */
  readonly remedyCode?: string;
  /** The path or label of the input at fault, where the job knows it. */
  readonly input?: string;
}

/** The only error that a profkit library throws for bad input. */
export class FormatError extends Error implements FormatErrorDetails {
  override readonly name = "FormatError";
  readonly code: FormatErrorCode;
  readonly byteOffset?: number;
  readonly line?: number;
  readonly section?: string;
  readonly remedy?: string;
  readonly remedyCode?: string;
  readonly input?: string;

  constructor(details: FormatErrorDetails) {
    super(details.message);
    this.code = details.code;
    this.byteOffset = details.byteOffset;
    this.line = details.line;
    this.section = details.section;
    this.remedy = details.remedy;
    this.remedyCode = details.remedyCode;
    this.input = details.input;
  }
}

/** Runs work on one input, and names that input in a `FormatError`, or as the `path` of a system error, that has none. */
export function withInput<T>(input: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof FormatError && error.input === undefined) {
      throw new FormatError({ ...error, message: error.message, input });
    }
    if (error instanceof Error && "errno" in error) (error as { path?: string }).path ??= input;
    throw error;
  }
}
