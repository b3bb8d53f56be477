import { LLVM_RELEASES, type VersionFacts } from "@profkit/llvm-support";
import { decodeText, startsWithBytes } from "@profkit/primitives";
import { FIRST_RELEASE_WITH_NESTED_METADATA, needsMetadata, sampleFormatOf } from "./formats/any-form.js";
import { hasContextTable, readSampleSections, VERSION } from "./formats/layout.js";
import type { SampleProfile } from "./model.js";
import { PERF_DATA_MAGIC } from "./perf/script-parser.js";

const SCRIPT_MARK = /PERF_RECORD_MMAP|\s0x[0-9a-f]+\/0x[0-9a-f]+\/[PM-]/;

/** The version of a sample profile that was read from `bytes`, and the releases from 13 on that take it. */
export function sampleVersionOf(bytes: Uint8Array, profile: SampleProfile): VersionFacts {
  const format = sampleFormatOf(bytes);
  const isNewer = needsMetadata(profile) || (format === "extbinary" && hasContextTable(readSampleSections(bytes)));
  const oldest = isNewer ? FIRST_RELEASE_WITH_NESTED_METADATA : LLVM_RELEASES.oldest;
  const writers = format === "extbinary" && !isNewer ? { oldest, newest: oldest } : { oldest };
  return { version: format === "text" ? undefined : VERSION, writers, readers: { oldest } };
}

/** Whether a file's first bytes are what `perf record` writes, or a `perf script` with mappings or branch records. */
export function perfFormatOf(head: Uint8Array): "data" | "script" | undefined {
  if (startsWithBytes(head, PERF_DATA_MAGIC)) return "data";
  return SCRIPT_MARK.test(decodeText(head)) ? "script" : undefined;
}
