import { readSampleProfile, readSampleSections } from "@profkit/sample-profile";
import { attempt, fixtures, type Seed } from "../seeds.js";
import { useSampleProfile } from "../uses/samples.js";

function parse(bytes: Uint8Array): void {
  attempt(() => readSampleSections(bytes));
  useSampleProfile(readSampleProfile(bytes));
}

export function seeds(): Seed[] {
  return fixtures("sample-profile", /binary$/).map((file) => ({ ...file, parse }));
}
