import { openElf } from "@profkit/elf-sections";
import {
  findHotFunctions,
  openProfiledBinary,
  type ProfiledBinary,
  readSampleProfile,
  SampleMerger,
  type SampleProfile,
  writeSampleProfile,
} from "@profkit/sample-profile";
import { writeAndRead } from "../seeds.js";

export function useSampleProfile(profile: SampleProfile): void {
  findHotFunctions(profile);
  const merger = new SampleMerger();
  merger.add(profile);
  merger.add(profile, { weight: 3n });
  const merged = merger.finish();
  for (const format of ["text", "extbinary", "binary"] as const) {
    writeAndRead(() => writeSampleProfile(merged, { format }), readSampleProfile);
  }
}

export function profiledBinary(bytes: Uint8Array): ProfiledBinary {
  return openProfiledBinary(openElf(bytes));
}
