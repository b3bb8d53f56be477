import { readdirSync, readFileSync } from "node:fs";
import { decodeText } from "@profkit/primitives";
import { DW_AT } from "../src/index.js";

const FOLDER = new URL("fixtures/", import.meta.url);

export const VARIANTS = readdirSync(FOLDER).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);

/** A compiled program's sections, and what llvm-dwarfdump and llvm-symbolizer make of them. */
export function load(variant) {
  const { binary, splitFiles, entries, frames } = JSON.parse(readFileSync(new URL(`${variant}.json`, FOLDER), "utf8"));
  const addresses = Array.from({ length: frames.byteLength }, (_, index) => BigInt(frames.address) + BigInt(index));
  let current: string;
  return {
    binary: containerOf(binary),
    splitFiles: splitFiles.map(containerOf),
    entries: entries.split("|"),
    addresses,
    frames: addresses.map((_, index) => (current = frames.changes[index] ?? current)),
  };
}

function containerOf({ littleEndian, sections }) {
  const section = ([name, base64]) => ({ name, read: () => Uint8Array.from(Buffer.from(base64, "base64")) });
  return { littleEndian, sections: Object.entries(sections).map(section) };
}

export function describeFrames(frames) {
  return frames
    .map(
      (f) => `${decodeText(f.function.name)}@${f.function.declLine} ${f.file}:${f.line}:${f.column}.${f.discriminator}`,
    )
    .join(" < ");
}

export function describeEntries(dwarf) {
  const described = [];
  for (const unit of dwarf.units) {
    for (const entry = unit.entries(); entry.next(); ) {
      described.push(`${entry.depth}:${decodeText(entry.string(DW_AT.name) ?? new Uint8Array())}`);
    }
  }
  return described;
}

/** One row of `Locations` as `framesAt` would give it. */
export function framesOf({ scopes, functions, files, ...rows }, row) {
  const frames = [];
  let place = [rows.file, rows.line, rows.column, rows.discriminator].map((column) => column[row]);
  for (let scope = rows.scope[row]; scope >= 0; scope = scopes.parent[scope]) {
    const [file, line, column, discriminator] = place;
    frames.push({ function: functions[scopes.function[scope]], file: files[file], line, column, discriminator });
    place = [scopes.callFile, scopes.callLine, scopes.callColumn, scopes.callDiscriminator].map((each) => each[scope]);
  }
  return frames;
}
