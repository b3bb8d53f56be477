import { LLVM_RELEASES, type VersionFacts } from "@profkit/llvm-support";
import { FIRST_RELEASE_WITH_NESTED_METADATA, needsMetadata, sampleFormatOf } from "./formats/any-form.js";
import { hasContextTable, readSampleSections, VERSION } from "./formats/layout.js";
import type { SampleProfile } from "./model.js";

/** The version of a sample profile that was read from `bytes`, and the releases from 13 on that take it. */
export function sampleVersionOf(bytes: Uint8Array, profile: SampleProfile): VersionFacts {
  const format = sampleFormatOf(bytes);
  const isNewer = needsMetadata(profile) || (format === "extbinary" && hasContextTable(readSampleSections(bytes)));
  const oldest = isNewer ? FIRST_RELEASE_WITH_NESTED_METADATA : LLVM_RELEASES.oldest;
  const writers = format === "extbinary" && !isNewer ? { oldest, newest: oldest } : { oldest };
  return { version: format === "text" ? undefined : VERSION, writers, readers: { oldest } };
}
