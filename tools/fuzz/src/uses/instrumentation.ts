import {
  functionsOf,
  type InstrProfile,
  ProfileMerger,
  readProfile,
  sparseProfile,
  summarizeProfile,
  writeIndexedProfile,
  writeTextProfile,
} from "@profkit/instrprof-format";
import { attempt, drain, fixtures, type Seed, writeAndRead } from "../seeds.js";

export function useInstrProfile(profile: InstrProfile): void {
  drain(functionsOf(profile));
  summarizeProfile(profile);
  writeAndRead(() => writeIndexedProfile(profile), readProfile);
  writeAndRead(() => writeIndexedProfile(sparseProfile(profile), { llvmRelease: 14 }), readProfile);
  writeAndRead(() => writeTextProfile(profile), readProfile);
}

/** Each input is read alone, then merged after its seed, which takes the path for a layout that is already known. */
export function instrProfileSeeds(pattern: RegExp): Seed[] {
  return fixtures("instrprof-format", pattern).map((original) => ({
    ...original,
    parse(bytes: Uint8Array): void {
      const merger = new ProfileMerger();
      merger.add(original.bytes);
      attempt(() => merger.add(bytes, { weight: 3 }));
      writeAndRead(() => writeIndexedProfile(merger.finish()), readProfile);
      useInstrProfile(readProfile(bytes));
    },
  }));
}
