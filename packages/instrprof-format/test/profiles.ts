import { existsSync, readdirSync, readFileSync } from "node:fs";
import { decodeText, encodeText } from "@profkit/primitives";
import { functionsOf, ProfileMerger, writeTextProfile } from "../src/index.js";

const FIXTURES = new URL("fixtures/", import.meta.url);

/** Every fixture folder. Each has the runs a.profraw and b.profraw, which post 40 and 16 entries. */
export const CASES = readdirSync(FIXTURES);
/** Those that also have what their release's llvm-profdata made of both runs. */
export const REFERENCED_CASES = CASES.filter((name) => existsSync(new URL(`${name}/merged.profdata`, FIXTURES)));

export const fixture = (path) => new Uint8Array(readFileSync(new URL(path, FIXTURES)));
export const runsOf = (name) => [fixture(`${name}/a.profraw`), fixture(`${name}/b.profraw`)];
export const releaseOf = (name) => Number(name.slice(4, 6));
export const textOf = (profile, options) => decodeText(writeTextProfile(profile, options));
export const recordOf = (profile, name) => [...functionsOf(profile)].find((record) => record.name === name);

/** A text profile from its fields, given apart by spaces. */
export const text = (fields) => encodeText(`${fields.replaceAll(" ", "\n")}\n`);

export function merged(inputs, options) {
  const merger = new ProfileMerger(options);
  const warnings = inputs.flatMap((input, index) => merger.add(input, { label: `input ${index}` }));
  return { ...merger.finish(), warnings };
}

/** What a writer returns, and the messages of its warnings. */
export function warned(write, profile, options) {
  const messages = [];
  const bytes = write(profile, { ...options, onWarning: ({ message }) => messages.push(message) });
  return { bytes, messages: messages.join("\n") };
}
