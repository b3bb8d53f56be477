import { isPerfData } from "@profkit/perf-data";
import { decodeText } from "@profkit/primitives";

const SCRIPT_MARK = /PERF_RECORD_MMAP|[\s:]0x[0-9a-f]+\/(\w+:)?0x[0-9a-f]+\/[PM-]/;

/** Whether a file's first bytes are what `perf record` writes, or a `perf script` with mappings or branch records. */
export function perfFormatOf(head: Uint8Array): "data" | "script" | undefined {
  if (isPerfData(head)) return "data";
  return SCRIPT_MARK.test(decodeText(head)) ? "script" : undefined;
}
