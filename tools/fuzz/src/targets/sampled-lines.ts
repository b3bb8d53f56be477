import { RecordingReader } from "@profkit/sample-profile";
import { perfDataOfScript } from "@profkit/testing/perf-data";
import { fixture, type Seed, sectionSeeds } from "../seeds.js";
import { profiledBinary, useSampleProfile } from "../uses/samples.js";

const SEED_BYTES = 4000;

function generate(binary: Uint8Array, recording: Uint8Array): void {
  const reader = new RecordingReader([{ binary: profiledBinary(binary), names: ["relay"] }], { allowTruncated: true });
  reader.push(recording);
  useSampleProfile(reader.finish().profiles[0].profile);
}

/** A binary with lines, and its perf.data with branch records and without. */
export function seeds(): Seed[] {
  const relay = fixture("sample-profile", "relay");
  const whole = Buffer.from(fixture("sample-profile", "relay.perfscript")).toString();
  const script = whole.slice(0, whole.lastIndexOf("\n\n", SEED_BYTES) + 1);
  const bare = Buffer.from(script.replace(/^ 0x.*\n/gm, ""));
  const data = perfDataOfScript(Buffer.from(script));
  function parse(bytes: Uint8Array): void {
    for (const recording of [data, bare]) generate(bytes, recording);
  }
  const binary = { name: "relay", bytes: relay, parse };
  return [
    binary,
    ...sectionSeeds(binary, /^\.(text|symtab|debug_(info|line|rnglists))$/),
    { name: "relay.data", bytes: data, parse: (bytes: Uint8Array): void => generate(relay, bytes) },
  ];
}
