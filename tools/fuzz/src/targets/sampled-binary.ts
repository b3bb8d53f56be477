import { openProbes } from "@profkit/pseudo-probe";
import { findStaleFunctions, readSampleProfile, readUnsymbolizedProfile } from "@profkit/sample-profile";
import { attempt, fixture, type Seed, sectionSeeds } from "../seeds.js";
import { profiledBinary, useSampleProfile } from "../uses/samples.js";

export function seeds(): Seed[] {
  const samples = fixture("sample-profile", "contexts.unsymbolized");
  const reference = readSampleProfile(fixture("sample-profile", "flat.proftext"));
  function parse(bytes: Uint8Array): void {
    attempt(() => findStaleFunctions(openProbes(bytes), reference));
    useSampleProfile(readUnsymbolizedProfile(samples, profiledBinary(bytes)).profile);
  }
  const binary = { name: "tally", bytes: fixture("sample-profile", "tally"), parse };
  return [binary, ...sectionSeeds(binary, /^\.(text|symtab|pseudo_probe)/)];
}
