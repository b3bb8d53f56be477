import { LLVM_RELEASES, type VersionFacts } from "@profkit/llvm-support";
import { isOfRelease13, readSampleSections, VERSION, versionOf } from "./formats/layout.js";
import { sampleFormatOf } from "./formats/read.js";
import {
  FIRST_RELEASE_WITH_NESTED_METADATA,
  FIRST_RELEASE_WITH_SYMBOL_HASHES,
  FIRST_RELEASE_WITH_VERSION_104,
  FIRST_RELEASE_WITH_VTABLES,
  needsMetadata,
} from "./formats/write.js";
import type { SampleProfileTraits } from "./model.js";

/** The version of a sample profile that was read from `bytes`, and the releases from 13 on that take it. */
export function sampleVersionOf(bytes: Uint8Array, profile: SampleProfileTraits): VersionFacts {
  const format = sampleFormatOf(bytes) ?? "text";
  const version = format === "text" ? undefined : versionOf(bytes);
  const sections = format === "extbinary" ? readSampleSections(bytes) : [];
  const isAfter23 = sections.some(
    ({ name, flags }) => flags.includes("eytzinger") || (name === "ProfileSymbolListSection" && flags.includes("md5")),
  );
  const needs = [
    [isAfter23, FIRST_RELEASE_WITH_SYMBOL_HASHES],
    [(version ?? VERSION) > VERSION, FIRST_RELEASE_WITH_VERSION_104],
    [sections.some(({ flags }) => flags.includes("vtables")), FIRST_RELEASE_WITH_VTABLES],
    [
      needsMetadata(profile) || sections.some(({ name }) => name === "CSNameTableSection"),
      FIRST_RELEASE_WITH_NESTED_METADATA,
    ],
  ] as const;
  const oldest = needs.find(([isNeeded]) => isNeeded)?.[1] ?? LLVM_RELEASES.oldest;
  const isOnly13 = format === "extbinary" && oldest === LLVM_RELEASES.oldest && isOfRelease13(sections);
  return { version, writers: isOnly13 ? { oldest, newest: oldest } : { oldest }, readers: { oldest } };
}
