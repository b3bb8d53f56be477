// What browser.test.ts runs in Node and in Chromium. Each job takes files and returns bytes.
import { openDwarf } from "@profkit/dwarf";
import { openElf } from "@profkit/elf-sections";
import { createCorrelator } from "@profkit/instrprof-correlate";
import { ProfileMerger, writeIndexedProfile } from "@profkit/instrprof-format";
import { HeapSymbolizer, readHeapProfile, writeIndexedHeapProfile } from "@profkit/memprof-format";
import { concatBytes, encodeText, toHex } from "@profkit/primitives";
import { createMerge } from "@profkit/profiles";
import { openProbes } from "@profkit/pseudo-probe";
import { writeInstrumentationPage } from "@profkit/report";
import { readSampleProfile, writeSampleProfile } from "@profkit/sample-profile";

function merge(profiles, options) {
  const merger = new ProfileMerger(options);
  for (const profile of profiles) merger.add(profile);
  return merger.finish();
}

const JOBS = {
  merge: (...profiles) => writeIndexedProfile(merge(profiles)),

  correlate(profile, binary) {
    return writeIndexedProfile(merge([profile], { correlate: createCorrelator([{ object: openElf(binary) }]) }));
  },

  probes(binary) {
    const map = openProbes(binary).decode();
    const probes = Array.from({ length: map.length }, (_, row) => map.probe(row));
    return encodeText(JSON.stringify(probes, (_, value) => (typeof value === "bigint" ? `${value}` : value)));
  },

  heap(raw, binary) {
    const object = openElf(binary);
    const symbolizer = new HeapSymbolizer([{ name: "app", object, dwarf: openDwarf(object) }]);
    return writeIndexedHeapProfile(readHeapProfile(raw, { symbolizer }).profile);
  },

  sections: (binary) => concatBytes(openElf(binary).sections.map((section) => section.read())),

  samples: (profile) => writeSampleProfile(readSampleProfile(profile), { format: "extbinary", compress: true }),

  page: (...profiles) => writeInstrumentationPage(merge(profiles)),
};

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** What `profkit merge` does. `binaries` has a list of files for each option that takes them. */
export function mergeProfiles(files, binaries) {
  const merge = createMerge(
    Object.fromEntries(Object.entries(binaries).map(([name, list]) => [name, list.map(bytesOf)])),
  );
  for (const file of files) merge.add(bytesOf(file));
  return toHex(merge.finish());
}

/** Files come as base64 and the result goes as hex, since only text crosses into a page and out. */
export function runJob(name, files) {
  return toHex(JOBS[name](...files.map(bytesOf)));
}
