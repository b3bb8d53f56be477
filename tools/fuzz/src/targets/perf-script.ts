import { RecordingReader } from "@profkit/sample-profile";
import { fixture, fixtures, type Seed } from "../seeds.js";
import { profiledBinary, useSampleProfile } from "../uses/samples.js";

/** The start of a script has every kind of line that the rest has, and parses ten times as often. */
const SEED_BYTES = 5000;

export function seeds(): Seed[] {
  return fixtures("sample-profile", /\.perfscript$/).map(({ name, bytes }) => {
    const binaryName = /^(relay|merged)[^.]*/.exec(name)?.[0] ?? (name.startsWith("address") ? "tally-long" : "tally");
    const binary = profiledBinary(fixture("sample-profile", binaryName));
    return {
      name,
      bytes: bytes.subarray(0, bytes.lastIndexOf(0x0a, SEED_BYTES) + 1),
      parse(script: Uint8Array): void {
        const reader = new RecordingReader([{ binary, names: [binaryName] }]);
        reader.push(script.subarray(0, script.length >> 1));
        reader.push(script.subarray(script.length >> 1));
        useSampleProfile(reader.finish().profiles[0].profile);
      },
    };
  });
}
