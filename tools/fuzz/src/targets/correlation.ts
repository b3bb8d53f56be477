import { dirname } from "node:path";
import { openElf } from "@profkit/elf-sections";
import { createCorrelator, readDebugInfoMetadata, writeMetadataYaml } from "@profkit/instrprof-correlate";
import { readProfile } from "@profkit/instrprof-format";
import { attempt, fixture, fixtures, type Seed, sectionSeeds } from "../seeds.js";
import { useInstrProfile } from "../uses/instrumentation.js";

function correlate(profile: Uint8Array, binary: Uint8Array): void {
  const object = openElf(binary);
  attempt(() => writeMetadataYaml(readDebugInfoMetadata(object)));
  useInstrProfile(readProfile(profile, { correlate: createCorrelator([{ object }]) }));
}

export function seeds(): Seed[] {
  return fixtures("instrprof-correlate", /^llvm(?!.*(shared|split)).*\/prog$/).flatMap((binary) => {
    const name = `${dirname(binary.name)}/lite.proflite`;
    const profile = fixture("instrprof-correlate", name);
    const binarySeed = { ...binary, parse: (bytes: Uint8Array): void => correlate(profile, bytes) };
    return [
      { name, bytes: profile, parse: (bytes: Uint8Array): void => correlate(bytes, binary.bytes) },
      binarySeed,
      ...sectionSeeds(binarySeed, /^__llvm_(cov|prf_)(data|names)|^\.debug_(info|abbrev|addr)$/),
    ];
  });
}
