import { readUnsymbolizedProfile } from "@profkit/sample-profile";
import { fixture, fixtures, type Seed } from "../seeds.js";
import { profiledBinary, useSampleProfile } from "../uses/samples.js";

export function seeds(): Seed[] {
  const binary = profiledBinary(fixture("sample-profile", "tally"));
  const parse = (bytes: Uint8Array): void => useSampleProfile(readUnsymbolizedProfile(bytes, binary).profile);
  return fixtures("sample-profile", /\.unsymbolized$/).map((file) => ({ ...file, parse }));
}
