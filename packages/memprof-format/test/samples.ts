import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { openDwarf } from "@profkit/dwarf";
import { openElf } from "@profkit/elf-sections";
import { encodeText } from "@profkit/primitives";
import fc from "fast-check";
import { HeapSymbolizer, heapYamlLines, listContexts, readHeapProfile, readHeapYaml } from "../src/index.js";

/** What heap/pantry.cpp allocates. */
export const PANTRY = { allocations: 108n, bytes: 10_524n, contexts: 9 };

export function fixturePath(path) {
  return fileURLToPath(new URL(`fixtures/${path}`, import.meta.url));
}

export function fixture(path) {
  return readFileSync(fixturePath(path));
}

export function binary(path) {
  const object = openElf(fixture(path));
  return { name: path, object, dwarf: openDwarf(object) };
}

/** A fixture folder's raw profile, symbolized. */
export function symbolized(folder, { raw = "app.memprofraw", binaries = ["app"], llvmRelease = undefined } = {}) {
  const symbolizer = new HeapSymbolizer(
    binaries.map((name) => binary(`${folder}/${name}`)),
    { llvmRelease },
  );
  return readHeapProfile(fixture(`${folder}/${raw}`), { symbolizer });
}

export function textOf(lines) {
  return `${[...lines].join("\n")}\n`;
}

/** Each record as text, in an order that does not depend on the file's. */
export function recordsOf(profile) {
  const text = textOf(heapYamlLines(profile));
  return text
    .replace(/^(DataAccessProfiles:[\s\S]*|\.\.\.\n)/m, "")
    .split("  - GUID:")
    .slice(1)
    .sort();
}

export function contextOfSize(profile, bytes, options = {}) {
  return listContexts(profile, options).find(({ totals }) => totals.bytes === BigInt(bytes));
}

export function fromYaml(text) {
  return readHeapYaml(encodeText(text));
}

/** A profile in which each site is listed, as LLVM lists it, by every frame of its inline chain. */
export function profileOf(sites) {
  const records = new Map();
  for (const { frames, block } of sites) {
    const stack = frames.map(
      ({ name, line = 0, inline = false }) =>
        `{ Function: ${name}, LineOffset: ${line}, Column: 1, IsInlineFrame: ${inline} }`,
    );
    const fields = Object.entries(block).map(([field, value]) => `${field}: ${value}`);
    for (const { name, inline } of frames) {
      records.set(name, [...(records.get(name) ?? []), `{ Callstack: [${stack}], MemInfoBlock: { ${fields} } }`]);
      if (!inline) break;
    }
  }
  const texts = Array.from(records, ([name, list]) => `{ GUID: ${name}, AllocSites: [${list}] }`);
  return fromYaml(`HeapProfileRecords: [${texts}]`);
}

// Few names and values, so that stacks share callers, repeat, and inline a function into itself.
const anyFrame = fc.record({ name: fc.constantFrom("f", "g", "h"), line: fc.nat(1), inline: fc.boolean() });
export const anySites = fc.array(
  fc.record({
    frames: fc.array(anyFrame, { minLength: 1, maxLength: 5 }),
    block: fc.record({ AllocCount: fc.integer({ min: 1, max: 2 }), TotalSize: fc.constantFrom(1n, 2n ** 53n + 1n) }),
  }),
  { minLength: 1, maxLength: 12 },
);
