import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openElf } from "@profkit/elf-sections";
import { nameHash } from "@profkit/llvm-support";
import { expectOnlyFormatErrors, lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, it } from "vitest";
import { openProbes } from "../src/index.js";
import { allProbes, fixture, lineOf, referenceLines } from "./reference.js";

const FIRE = "_ZN4kiln4fireEi";
const linesOf = (bytes, options) => allProbes(openProbes(bytes, options).decode()).map(lineOf).sort();
const kindsOf = (bytes) => Array.from(openProbes(bytes).verify().findings, ({ kind }) => kind);

/** Each probe with its offset in the function symbol that holds it, which is the same however the code was linked. */
function placedLines(name) {
  const reader = openProbes(fixture(name));
  const symbols = reader.functionSymbols();
  return allProbes(reader.decode()).map((probe) => {
    const symbol = symbols.containing(probe.address);
    const line = lineOf({ ...probe, address: probe.address - symbols.address[symbol] });
    return `${symbols.name(symbol)} ${line}`.replace(/\.__uniq\.\d+/g, "");
  });
}

it.each(["kiln-22", "kiln-14", "discriminators", "no-debug", "aarch64"])("reads %s as llvm-profgen does", (name) => {
  const dump = fixture(`${name}.txt`).toString();
  expect(linesOf(fixture(name))).toEqual(referenceLines(dump));
  const table = openProbes(fixture(name)).descriptors();
  const described = [...table.guid].map(
    (guid, row) => `GUID: ${guid} Name: ${table.name(row)}\nHash: ${table.checksum[row]}`,
  );
  expect(new Set(described)).toEqual(new Set(dump.match(/^GUID: .*\nHash: .*/gm)));
});

describe("where LLVM's tools fail", () => {
  it("reads big-endian files", () => {
    expect(placedLines("big-endian")).toEqual(placedLines("aarch64"));
  });

  it("reads 32-bit absolute addresses", () => {
    const withoutOffsets = (name) => new Set(placedLines(name).map((line) => line.replace(/ \w+ /, " ")));
    expect(withoutOffsets("i386-14")).toEqual(withoutOffsets("kiln-14"));
  });

  it.each(["kiln-14", "kiln-22"])("reads the object of %s", (name) => {
    const inObject = placedLines(`${name}.o`);
    expect(inObject.length).toBeGreaterThan(50);
    expect(placedLines(name)).toEqual(expect.arrayContaining(inObject));
    const reader = openProbes(fixture(`${name}.o`));
    const entry = reader.decode({ guids: [nameHash("_start")] }).addressOf(0);
    expect(reader.sectionOffsetOf(entry)).toEqual({ section: ".text._start", offset: 1 });
  });

  it("gives each of two statics of one name its own probes", () => {
    expect(placedLines("same-name")).toEqual(placedLines("kiln-22"));
  });

  it("names a function with no descriptor after its symbol", () => {
    const { functions } = openProbes(fixture("outlined")).decode();
    const name = "_ZN4kiln4ventEi.cold.1";
    const row = functions.find(nameHash(name));
    expect([functions.name(row), functions.checksum(row)]).toEqual([name, undefined]);
  });

  it("gives a stripped file's probes no address, unless it has the symbols of the same build", () => {
    expect(openProbes(fixture("stripped")).decode()).toMatchObject({ length: 85, addressedLength: 0 });
    const symbolFile = openElf(fixture("stripped.debug"));
    expect(linesOf(fixture("stripped"), { symbolFile })).toEqual(linesOf(fixture("kiln-22")));
    expect(thrownBy(() => openProbes(fixture("kiln-14"), { symbolFile }))).toMatchObject({ code: "mismatch" });
  });
});

it.each(
  Object.entries({
    "kiln-22": [],
    "kiln-14": [],
    "kiln-14.o": [],
    "i386-14": [],
    stripped: ["missing-symbol"],
    "block-sections-19": ["outside-function", "split-function"],
    outlined: ["missing-descriptor"],
    "same-name": ["conflicting-checksums", "shared-name"],
    "no-debug": ["lost-inline-context"],
  }),
)("verifies %s", (name, kinds) => {
  expect(kindsOf(fixture(name))).toEqual(kinds);
});

it.each(["kiln-22", "kiln-14", "same-name", "block-sections-19"])("looks up in %s what a full decode finds", (name) => {
  const full = openProbes(fixture(name)).decode();
  for (const { address } of allProbes(full)) {
    const part = openProbes(fixture(name)).decode({ ranges: [{ start: address, end: address + 1n }] });
    expect(part.probesAt(address)).toEqual(full.probesAt(address));
    expect(part.length).toBeLessThan(full.length);
  }
});

it("accounts for every byte", () => {
  const reader = openProbes(fixture("kiln-22"));
  const elf = openElf(fixture("kiln-22"));
  const { sizes, functions, ...statistics } = reader.statistics();
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  expect(sum(sizes.topLevelBytes)).toBe(elf.section(".pseudo_probe").byteLength);
  expect(statistics.descriptorBytes).toBe(elf.section(".pseudo_probe_desc").byteLength);

  const lines = referenceLines(fixture("kiln-22.txt").toString());
  const atDepth = (depth) => lines.filter((line) => line.split("@").length === depth + 1).length;
  expect(statistics.probesByDepth).toEqual([0, 1, 2].map(atDepth));
  for (const [type, count] of Object.entries(statistics.probesByType)) {
    expect(count).toBe(lines.filter((line) => line.includes(`Type: ${type}`)).length);
  }

  const nodes = [...functions.guid].flatMap((guid) => reader.inlineTree(guid));
  const limits = nodes.filter((node) => node.function === "_ZN4kiln5limitEii");
  expect(sum(nodes.map((node) => node.byteLength))).toBe(statistics.probeBytes);
  expect(sizes.inlinedCopies[functions.find(limits[0].guid)]).toBe(limits.length);
  expect(sizes.inlinedBytes[functions.find(limits[0].guid)]).toBe(sum(limits.map((node) => node.byteLength)));
});

it("gives a function's inline tree", () => {
  const tree = openProbes(fixture("kiln-22")).inlineTree(nameHash(FIRE));
  expect(tree.map((node) => [node.depth, node.callIndex, node.function])).toEqual([
    [0, 0, FIRE],
    [1, 6, "_ZN4kiln4rampEii"],
    [2, 2, "_ZN4kiln5limitEii"],
    [2, 3, "_ZN4kiln5limitEii"],
  ]);
});

it.each(["kiln-22", "kiln-14", "kiln-14.o", "same-name", "big-endian"])(
  "gives only FormatErrors for a damaged %s",
  (name) => {
    function useEverything(bytes) {
      const reader = openProbes(bytes);
      for (const { address } of allProbes(reader.decode())) reader.sectionOffsetOf(address ?? 0n);
      reader.decode({ ranges: [{ start: 0x201300n, end: 0x201400n }] });
      return [
        reader.verify(),
        reader.statistics(),
        reader.inlineTree(nameHash(FIRE)),
        reader.findFunctions(() => true),
      ];
    }
    const original = fixture(name);
    const { fileOffset, fileSize } = openElf(original).section(".pseudo_probe");
    expectOnlyFormatErrors(original, useEverything);
    expectOnlyFormatErrors(original.subarray(fileOffset, fileOffset + fileSize), (section) => {
      const file = Uint8Array.from(original);
      file.set(section, fileOffset);
      useEverything(file);
    });
  },
);

describe.skipIf(lacks("clang++-14", "clang++-16", "clang++-19", "clang++-22", "llvm-profgen-22", "llvm-bolt-22"))(
  "built here",
  () => {
    const folder = scratchFolder();
    const [kiln, glaze] = ["kiln", "glaze"].map((name) =>
      fileURLToPath(new URL(`../../../tools/fixtures/programs/probes/${name}.cpp`, import.meta.url)),
    );
    const compile = (release, ...args) =>
      run(`clang++-${release}`, ["-O2", "-g", "-fpseudo-probe-for-profiling", "-fno-exceptions", ...args], {
        cwd: folder,
      });
    const link = (release, ...args) => compile(release, "-nostdlib", "-static", "-fuse-ld=lld", ...args, "-o", "prog");
    const built = (name) => readFileSync(join(folder, name));
    const profgenLines = (name) => {
      const args = [`--binary=${name}`, "--show-disassembly-only", "--show-pseudo-probe", "--output=/dev/null"];
      return referenceLines(run("llvm-profgen-22", args, { cwd: folder }));
    };
    const bolt = () => run("llvm-bolt-22", ["prog", "-update-debug-sections", "-o", "bolted"], { cwd: folder });

    it.each([
      [16, "-ffunction-sections -Wl,--gc-sections -Wl,--icf=all"],
      [19, "-fPIE"],
      [22, "-flto=thin"],
      [14, "-fbasic-block-sections=all"],
    ])("reads clang %i with %s as llvm-profgen does", (release, flags) => {
      link(release, ...flags.split(" "), kiln, glaze);
      expect(linesOf(built("prog"))).toEqual(profgenLines("prog"));
      expect(kindsOf(built("prog"))).toEqual([]);
    });

    it("reads BOLT's output as llvm-profgen does", () => {
      link(22, "-Wl,--emit-relocs", kiln, glaze);
      bolt();
      expect(linesOf(built("bolted"))).toEqual(profgenLines("bolted"));
      expect(kindsOf(built("bolted"))).toEqual([]);
    });

    it("blames BOLT for the damage that it does to discriminators", () => {
      link(22, "-Wl,--emit-relocs", "-fdebug-info-for-profiling", "-mllvm", "-enable-fs-discriminator", kiln, glaze);
      bolt();
      expect(thrownBy(() => openProbes(built("bolted")).count()).remedy).toContain("BOLT");
    });

    it.each([
      [14, 16],
      [16, 14],
    ])("follows objects of clang %i linked before those of clang %i", (first, second) => {
      compile(first, "-c", kiln);
      compile(second, "-c", glaze);
      link(22, "kiln.o", "glaze.o");
      expect(kindsOf(built("prog")).filter((kind) => kind !== "conflicting-checksums")).toEqual(["mixed-forms"]);
    });
  },
);

it("finds nothing in an empty range", () => {
  const reader = openProbes(fixture("kiln-22"));
  const address = reader.decode().addressOf(5);
  expect(reader.decode({ ranges: [{ start: address, end: address }] }).length).toBe(0);
});
