import { readdirSync, readFileSync } from "node:fs";
import { openDwarf } from "@profkit/dwarf";
import { openElf } from "@profkit/elf-sections";
import { ProfileMerger, writeTextProfile } from "@profkit/instrprof-format";
import { decodeText } from "@profkit/primitives";
import { createCorrelator } from "../src/index.js";

const FIXTURES = new URL("fixtures/", import.meta.url);

/** Each is one program built and run twice, with correlation and without. */
export const CASES = readdirSync(FIXTURES).filter((name) => name.startsWith("llvm"));

export function read(name, file) {
  return readFileSync(new URL(`${name}/${file}`, FIXTURES));
}

export function binariesOf(name) {
  const files = readdirSync(new URL(name, FIXTURES));
  const splitFiles = files.filter((file) => file.endsWith(".dwo")).map((file) => openElf(read(name, file)));
  return files
    .filter((file) => /^prog$|\.so$/.test(file))
    .map((label) => {
      const object = openElf(read(name, label));
      return { object, label, dwarf: () => openDwarf(object, { findSplitFiles: () => splitFiles }) };
    });
}

/** The merged profiles as text, and the warnings of correlation. */
export function merge(profiles, binaries = [], options = {}) {
  const warnings = [];
  const correlate = createCorrelator(binaries, { onWarning: (warning) => warnings.push(warning), ...options });
  const merger = new ProfileMerger({ correlate });
  for (const profile of profiles) merger.add(profile);
  return { text: decodeText(writeTextProfile(merger.finish())), warnings, codes: warnings.map(({ code }) => code) };
}

/** An object file whose sections pass through `change`. */
export function withSections(object, change) {
  const sections = object.sections.map((section) => {
    const { name, address, byteLength, hasBytes } = section;
    const plain = { name, address, byteLength, hasBytes, read: () => section.read() };
    return { ...plain, ...change(plain) };
  });
  return { ...object, sections, section: (wanted) => sections.find(({ name }) => name === wanted) };
}
