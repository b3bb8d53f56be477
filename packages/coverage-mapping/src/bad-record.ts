import { type Diagnostic, FormatError } from "@profkit/primitives";
import * as constants from "./constants.js";

const FAULTS: Readonly<Record<number, string>> = {
  [constants.ENDS_EARLY]: "it ends early, or has a number above 32 bits",
  [constants.BYTES_LEFT_OVER]: "it has bytes after its last region",
  [constants.NO_SUCH_FILE]: "it names a file that its unit does not list",
  [constants.NO_SUCH_EXPRESSION]: "it uses an expression that it does not define",
  [constants.NO_SUCH_KIND]: "a region is of an unknown kind",
  [constants.BAD_RANGE]: "a region ends before it starts",
  [constants.BAD_EXPANSION]: "its macro expansions do not form a tree",
  [constants.NO_REGIONS]: "it has no regions",
  [constants.CIRCULAR_EXPRESSION]: "an expression depends on itself",
  [constants.BAD_DECISION]: "the conditions of an MC/DC decision do not fit together",
  [constants.NO_SUCH_UNIT]: "its size is wrong, or no unit has its list of files",
  [constants.NO_NAME]: "its name is not among the binary's names",
  [constants.TOO_MANY_LINES]: `a region passes the limit of ${constants.MAX_LINE} lines`,
  [constants.NESTED_TOO_DEEP]: `its macros pass the limit of ${constants.MAX_EXPANSION_DEPTH} levels`,
};

/** A record that cannot be used. */
export interface BadRecord {
  readonly fault: number;
  /** Its name, or else its name's hash. */
  readonly functionName: string;
  readonly section: string;
  readonly byteOffset?: number;
}

/** Whether a bad record ends the work, and who is told if it does not. */
export interface BadRecordOptions {
  /** Throw a `FormatError` for a damaged record, where the default is to leave it out and warn. */
  readonly strict?: boolean;
  readonly onWarning?: (warning: Diagnostic<"bad-record">) => void;
}

/** Warns of a bad record, or throws if the options are strict. */
export function reportBadRecord({ fault, functionName, ...place }: BadRecord, options: BadRecordOptions): void {
  if (options.strict) {
    throw new FormatError({
      ...place,
      code: fault >= constants.TOO_MANY_LINES ? "limit" : "malformed",
      message: `the coverage record of ${functionName} is damaged: ${FAULTS[fault]}`,
      remedy: "Build the binary again.",
    });
  }
  options.onWarning?.({
    code: "bad-record",
    message: `damaged coverage record left out: ${FAULTS[fault]}`,
    functionName,
  });
}
