import { decodeText } from "@profkit/primitives";
import { perfFormatOf } from "@profkit/sample-profile";
import type { Inspection } from "../job/inspection.js";

// A context in brackets if there is one, a count of ranges, and then a range, or a count of branches if there is none.
const UNSYMBOLIZED =
  /^\s*(\[[^\n]*\]\s*\n\s*)?\d+\s*\n\s*([\da-f]+-[\da-f]+:\d+|\d+\s*\n\s*[\da-f]+->[\da-f]+:\d+)\s*(\n|$)/i;
const SNIFFED_BYTES = 2 ** 16;

const RECORDINGS = {
  data: { description: "recording of perf", next: "print-recording" },
  script: { description: "output of perf script", next: "generate" },
  unsymbolized: { description: "unsymbolized sample profile", next: "generate-from-ranges" },
} as const;

/** Fills in the inspection of a file that sample profiles are made from. Returns false for any other. */
export function inspectRecording(found: Inspection, head: Uint8Array): boolean {
  const format = UNSYMBOLIZED.test(decodeText(head.subarray(0, SNIFFED_BYTES))) ? "unsymbolized" : perfFormatOf(head);
  if (format) Object.assign(found, { kind: "perf", format }, RECORDINGS[format]);
  return format !== undefined;
}
