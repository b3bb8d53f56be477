import { decodeText, FormatError, type FormatErrorDetails, TextLines, withoutBom } from "@profkit/primitives";
import { noTraits, type SampleProfileTraits } from "../model.js";
import {
  HAS_CHECKSUM,
  HAS_CONTEXT,
  HAS_PLAIN_NAME,
  HAS_REPEATED_TARGET,
  HAS_SHOULD_INLINE,
  HAS_UNIQUE_SUFFIX,
  MIXED_CHECKSUMS,
} from "../rows/constants.js";
import { COPY_REMEDY } from "../rows/faults.js";
import type { SampleKernel } from "../rows/sample-kernel.js";
import type { SampleReadOptions } from "./options.js";

const HEADER = /^(?!\s).*:\d+:\d+$/s;
const CONTEXT_START = /^\[.*:\d+(\.\d+)? @ /s;
const SNIFF_BYTES = 2 ** 16;
const SPACE = 0x20;

/** Whether the first line that is not a comment is a function's header. */
export function isSampleText(bytes: Uint8Array): boolean {
  // UTF-16, which `TextLines` refuses.
  if (bytes[0] >= 0xfe && bytes[1] >= 0xfe) return false;
  const lines = new TextLines(bytes.subarray(0, SNIFF_BYTES));
  while (lines.next()) {
    const line = decodeText(lines.bytes());
    if (line.trimStart().startsWith("#")) continue;
    // A deep context can be longer than the bytes that are looked at.
    const isCut = bytes.length >= SNIFF_BYTES && lines.data.subarray(lines.end).every((byte) => byte === SPACE);
    return !line.includes("\0") && (HEADER.test(line) || (isCut && CONTEXT_START.test(line)));
  }
  return false;
}

/** Reads the text form into the kernel's rows. */
export function readTextRows(
  kernel: SampleKernel,
  file: Uint8Array,
  { onProgress, onWarning }: SampleReadOptions,
): SampleProfileTraits {
  const bytes = withoutBom(file);
  if (bytes.subarray(0, 64).includes(0))
    throw new FormatError({ code: "unrecognized", message: "not a sample profile" });
  const mayBeCut = (reason: number): boolean => reason !== MIXED_CHECKSUMS && kernel.exports.inputFunctions() > 0;
  kernel.load({ bytes, onProgress, locate: (details, at, reason) => atLine(details, bytes, at, mayBeCut(reason)) });
  kernel.exports.readText();
  if (kernel.has(HAS_REPEATED_TARGET)) {
    onWarning?.({
      code: "repeated-target",
      message: "a line lists one call target twice; as in LLVM, only its last count is kept",
    });
  }
  // Text has no sizes, so a cut inside a number still parses.
  if (/\d/.test(String.fromCharCode(bytes.at(-1) ?? 0))) {
    const message = "a text profile does not end with a newline, so it may be truncated";
    onWarning?.({ code: "open-end", message, remedy: COPY_REMEDY });
  }
  return {
    ...noTraits(),
    probeBased: kernel.has(HAS_CHECKSUM),
    contextSensitive: kernel.has(HAS_CONTEXT),
    preInlined: kernel.has(HAS_SHOULD_INLINE),
    uniqueSuffixes: kernel.has(HAS_UNIQUE_SUFFIX),
    md5Names: kernel.exports.inputFunctions() > 0 && !kernel.has(HAS_PLAIN_NAME),
  };
}

function atLine(details: FormatErrorDetails, bytes: Uint8Array, at: number, mayBeCut: boolean): FormatErrorDetails {
  const lines = new TextLines(bytes);
  while (lines.next() && lines.end < at);
  const { line, end } = lines;
  const isCut = mayBeCut && details.code === "malformed" && bytes.subarray(end).every((byte) => byte === SPACE);
  if (!isCut) return { ...details, line };
  const message = `truncated: the file ends in the middle of a line: ${details.message}`;
  return { code: "truncated", message, line, remedy: COPY_REMEDY };
}
