import { readSampleProfile } from "@profkit/sample-profile";
import { fixtures, type Seed } from "../seeds.js";
import { useSampleProfile } from "../uses/samples.js";

function parse(bytes: Uint8Array): void {
  useSampleProfile(readSampleProfile(bytes));
}

export function seeds(): Seed[] {
  return fixtures("sample-profile", /\.proftext$/).map((file) => ({ ...file, parse }));
}
