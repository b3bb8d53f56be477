import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { openElf } from "@profkit/elf-sections";
import {
  openProfiledBinary,
  PerfScriptReader,
  RecordingReader,
  readSampleProfile,
  writeSampleProfile,
} from "../src/index.js";

export const pathOf = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
export const bytesOf = (name) => readFileSync(pathOf(name));
export const textOf = (name) => readFileSync(pathOf(name), "utf8");
export const parse = (text) => readSampleProfile(Buffer.from(text));
export const asText = (profile) => Buffer.from(writeSampleProfile(profile, { format: "text" })).toString();
export const binaryOf = (name, options) => openProfiledBinary(openElf(bytesOf(name)), options);

export function generate(script, binary = "tally", options = {}) {
  const reader = new PerfScriptReader(binaryOf(binary), { names: [binary], ...options });
  reader.push(Buffer.from(script));
  return reader.finish();
}

/** The profiles of some binaries from a script or perf.data, with llvm-profgen's defaults. */
export function record(input, names, options = {}) {
  const binaries = [names].flat().map((name) => ({ binary: binaryOf(name, options), names: [name] }));
  const reader = new RecordingReader(binaries, options);
  reader.push(Buffer.from(input));
  const result = reader.finish();
  return { ...result, texts: result.profiles.map(({ profile }) => asText(profile)) };
}

/** A function's address and size. */
export function symbolOf(binary, name) {
  const symbols = openElf(bytesOf(binary)).symbols();
  const row = Array.from({ length: symbols.length }, (_, index) => symbols.name(index)).indexOf(name);
  return { address: Number(symbols.address[row]), byteLength: symbols.byteLength[row] };
}

/** A seeded source of whole numbers below a bound. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48_271) % 0x7fff_ffff;
    return state % bound;
  };
}
