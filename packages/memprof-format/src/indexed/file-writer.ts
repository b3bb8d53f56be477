import { ProfileMerger, writeIndexedProfile } from "@profkit/instrprof-format";
import type { HeapProfile } from "../model/heap-profile.js";
import { writeHeapSection } from "./section-writer.js";
import { type HeapWriteOptions, planHeapWrite } from "./write-options.js";

/** Writes a `.profdata` file with a heap profile and no counters. `planHeapWrite` tells what the options come to. */
export function writeIndexedHeapProfile(profile: HeapProfile, options: HeapWriteOptions = {}): Uint8Array {
  return writeIndexedProfile(new ProfileMerger().finish(), {
    version: planHeapWrite(profile, options).containerVersion,
    writeMemProf: (out) => writeHeapSection(out, profile, options),
  });
}
