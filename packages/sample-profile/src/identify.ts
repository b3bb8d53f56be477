import { decodeText, startsWithBytes } from "@profkit/primitives";
import { PERF_DATA_MAGIC } from "./perf/script-parser.js";

const SCRIPT_MARK = /PERF_RECORD_MMAP|\s0x[0-9a-f]+\/0x[0-9a-f]+\/[PM-]/;

/** Whether a file's first bytes are what `perf record` writes, or a `perf script` with mappings or branch records. */
export function perfFormatOf(head: Uint8Array): "data" | "script" | undefined {
  if (startsWithBytes(head, PERF_DATA_MAGIC)) return "data";
  return SCRIPT_MARK.test(decodeText(head)) ? "script" : undefined;
}
