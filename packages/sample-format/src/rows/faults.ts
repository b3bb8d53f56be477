import type { FormatErrorDetails } from "@profkit/primitives";
import * as reasons from "./constants.js";

export const COPY_REMEDY = "Check that the file was written and copied whole.";

export function unwritableName(name: string): FormatErrorDetails {
  return { code: "unsupported", message: `a binary form cannot hold the name ${JSON.stringify(name)}` };
}

export function unwritableLine(name: string, line: number): FormatErrorDetails {
  const message = `${name} has the line offset or probe index ${line}, and clang reads none above 65,535`;
  return { code: "unsupported", message, remedy: "Leave that function out." };
}

/** Words a fault that the kernel found. */
export function describeFault(
  reason: number,
  first: bigint,
  second: bigint,
  nameOf: (id: number) => string,
): FormatErrorDetails {
  const malformed = (message: string, remedy?: string): FormatErrorDetails => ({ code: "malformed", message, remedy });
  switch (reason) {
    case reasons.TOO_DEEP:
      return { code: "limit", message: `inlinees nest more than ${reasons.MAX_INLINE_DEPTH} deep` };
    case reasons.NAME_TOO_LONG:
      return { code: "limit", message: `a name takes more than ${reasons.MAX_NAME_BYTES >> 20} MiB` };
    case reasons.CUT_SHORT: {
      const message =
        first === 0n ? "the data ends inside a field" : `a list of ${first} items does not fit in what remains`;
      return { code: "truncated", message: `truncated: ${message}`, remedy: COPY_REMEDY };
    }
    case reasons.LINE_TOO_LARGE:
      return malformed("a line offset or probe index is above 65,535");
    case reasons.NOT_32_BITS:
      return malformed("a location or attribute does not fit in 32 bits");
    case reasons.NOT_64_BITS:
      return malformed("a number does not fit in 64 bits");
    case reasons.TAB_INDENT:
      return malformed("the line is indented with a tab; each level is one space");
    case reasons.BAD_HEADER:
      return malformed("expected a function as NAME:TOTAL:HEAD");
    case reasons.MIXED_CONTEXTS:
      return malformed("functions with and without a [context] are mixed");
    case reasons.BAD_CALLER:
      return malformed("expected each caller in a context as NAME:LOCATION");
    case reasons.LOCATED_LEAF:
      return malformed("the last function of a context has a location, as only its callers may");
    case reasons.NO_FUNCTION:
      return malformed("an indented line comes before any function");
    case reasons.BAD_METADATA:
      return malformed("expected `!CFGChecksum: NUMBER` or `!Attributes: NUMBER`");
    case reasons.BAD_LOCATION:
      return malformed("expected `LOCATION: COUNT [TARGET:COUNT]...` or `LOCATION: INLINEE:TOTAL`");
    case reasons.BAD_TARGET:
      return malformed("expected each call target as NAME:COUNT");
    case reasons.MIXED_CHECKSUMS: {
      // The checksum is among a function's last lines, so a cut between two lines looks the same.
      const orCut = second === 1n ? " It is the last function, so the file may also have been cut short." : "";
      const message = `${nameOf(Number(first))} has no !CFGChecksum, but other functions have`;
      return malformed(message, `Keep probe-based and line-based profiles in files of their own.${orCut}`);
    }
    case reasons.BAD_NAME_INDEX:
      return malformed(`name ${first} is used, but the table has ${second}`);
    case reasons.BAD_CONTEXT_INDEX:
      return malformed(`context ${first} is used, but the table has ${second}`);
    case reasons.EMPTY_CONTEXT:
      return malformed("a context has no frames");
    case reasons.UNWRITABLE_NAME:
      return unwritableName(nameOf(Number(first)));
    case reasons.UNWRITABLE_LINE:
      return unwritableLine(nameOf(Number(first)), Number(second));
    case reasons.METADATA_IN_CONTEXT: {
      const message = `the extbinary form cannot hold the checksums of inlinees inside a context, as ${nameOf(Number(first))} has`;
      return { code: "unsupported", message, remedy: "Write the text form." };
    }
    default:
      return malformed(`${nameOf(Number(first))} has two entries`);
  }
}
