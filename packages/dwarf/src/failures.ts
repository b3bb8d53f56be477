import type { FormatErrorCode } from "@profkit/primitives";
import * as protocol from "./protocol.js";

type Failure = readonly [code: FormatErrorCode, message: string, remedy?: string];

/** What to say of a failure in the kernel, which gives a reason and two numbers. */
export function describeFailure(reason: number, first: bigint, second: bigint): Failure {
  const failures: Record<number, Failure> = {
    [protocol.TRUNCATED]: ["truncated", `truncated: ${first} bytes are needed for the next field but ${second} remain`],
    [protocol.OUTSIDE_SECTION]: ["truncated", `truncated: an offset is at byte ${first} but there are ${second}`],
    [protocol.LEB_TOO_LARGE]: ["malformed", "a LEB128 number is too large for its field"],
    [protocol.UNENDED_STRING]: ["truncated", "truncated: a string has no terminating NUL"],
    [protocol.UNSUPPORTED_SIZE]: ["unsupported", `a number of ${BigInt.asIntN(32, first)} bytes is not supported`],
    [protocol.UNKNOWN_FORM]: ["unsupported", `the DWARF form 0x${first.toString(16)} is not known`],
    [protocol.INDIRECT_IMPLICIT]: ["malformed", "an indirect form names an implicit constant"],
    [protocol.SUPPLEMENTARY_VALUE]: [
      "unsupported",
      "the debug info refers to a supplementary file, as `dwz -m` writes",
      "Use the debug info as the linker wrote it.",
    ],
    [protocol.TOO_MANY_ATTRIBUTES]: ["limit", `an entry has more than ${protocol.MAX_ATTRIBUTES} attributes`],
    [protocol.NAMELESS_ATTRIBUTE]: ["malformed", "an attribute has a form but no name"],
    [protocol.UNKNOWN_ABBREVIATION]: ["malformed", "an entry's abbreviation is not in its table"],
    [protocol.OUTSIDE_UNIT]: ["malformed", `a reference to the entry at byte ${first} points outside its unit`],
    [protocol.TOO_MANY_ORIGINS]: [
      "limit",
      `an entry's origins form a cycle or a chain of over ${protocol.MAX_ORIGINS}`,
    ],
    [protocol.UNKNOWN_RANGE_KIND]: ["malformed", `a range list has an entry of the unknown kind ${first}`],
    [protocol.TOO_MANY_RANGES]: ["limit", `one unit has more than ${protocol.MAX_RANGES} address ranges`],
    [protocol.TOO_MANY_REREADS]: [
      "limit",
      `its tables overlap so much that it would be read over ${protocol.MAX_REREADS} times`,
    ],
    [protocol.ZERO_LINE_RANGE]: ["malformed", "a line table's line range is 0"],
    [protocol.PATHLESS_FILE]: ["malformed", "a line table's file or directory has no path"],
    [protocol.UNENDED_SEQUENCE]: ["truncated", "truncated: a line sequence has no end"],
  };
  return failures[reason];
}
