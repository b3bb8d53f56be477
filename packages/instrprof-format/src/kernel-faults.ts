import { FormatError, type FormatErrorCode } from "@profkit/primitives";
import * as reasons from "./kernel-constants.js";

const SHORT_OF: Readonly<Record<number, string>> = {
  [reasons.SHORT_FIELD]: "the next field",
  [reasons.SHORT_VALUE_BLOCK]: "a value block",
  [reasons.SHORT_COUNTERS]: "a function's counters",
  [reasons.SHORT_BITMAP]: "a bitmap",
  [reasons.SHORT_KEY]: "a key",
  [reasons.SHORT_ITEM]: "an item",
};

/** The error for a failure of the kernel. */
export function faultOf(reason: number, byteOffset: number, first: bigint, second: bigint): FormatError {
  const error = (code: FormatErrorCode, message: string): FormatError => new FormatError({ code, message, byteOffset });
  switch (reason) {
    case reasons.BUCKET_OUTSIDE:
      return error("truncated", `truncated: a hash bucket is at byte ${first} but there are ${second}`);
    case reasons.BUCKETS_OVERLAP:
      return error("malformed", `hash bucket ${first} overlaps the one before it`);
    case reasons.WRONG_NAME_HASH:
      return error("malformed", "a function's name does not match its hash");
    case reasons.NO_COUNTERS:
      return error("malformed", "a function has no counters");
    case reasons.BAD_VALUE_BLOCK:
      return error("malformed", "a value block's contents do not fit its size");
    case reasons.OTHER_SITES:
      return error("malformed", `the value block of record ${first} has other sites than the record declares`);
    case reasons.FULL_BUCKET:
      return new FormatError({ code: "limit", message: `${first} keys share a hash bucket; the format allows 65,535` });
    case reasons.FILE_TOO_LARGE:
      return new FormatError({ code: "limit", message: "the output would pass 4 GiB" });
    default:
      return error("truncated", `truncated: ${first} bytes are needed for ${SHORT_OF[reason]} but ${second} remain`);
  }
}
