import { decodeText } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { hasDwarf, openDwarf } from "../src/index.js";
import { describeEntries, describeFrames, load, VARIANTS } from "./compiled.js";

describe.each(VARIANTS)("%s", (variant) => {
  const { binary, splitFiles, entries, addresses, frames } = load(variant);
  const open = () => openDwarf(binary, { findSplitFiles: () => splitFiles });

  test("has the entries that llvm-dwarfdump lists", () => {
    expect(describeEntries(open())).toEqual(entries);
  });

  test("gives llvm-symbolizer's frames for every byte of code", () => {
    const dwarf = open();
    expect(frames.some((chain) => chain.split(" < ").length === 3)).toBe(true);
    expect(addresses.map((address) => describeFrames(dwarf.framesAt(address)))).toEqual(frames);
  });

  test("lists functions that exist only inlined", () => {
    const clamp = [...open().functions()].find(({ name }) => decodeText(name) === "_ZN4tank5clampEi");
    expect(clamp).toMatchObject({ declFile: "/src/dwarf/include/gauge.h", declLine: 11 });
  });
});

test.each(["v4", "v5", "v5-dwarf64", "v5-lto", "v5-gcc", "v4-dwp", "v5-dwp"])(
  "damage to any section of %s gives only a FormatError",
  (variant) => {
    const { binary, splitFiles, addresses } = load(variant);
    for (const section of [binary, ...splitFiles].flatMap(({ sections }) => sections)) {
      const original = section.read();
      expectOnlyFormatErrors(
        original,
        (damaged) => {
          section.read = () => damaged;
          const copies = splitFiles.map((file) => ({ ...file }));
          const dwarf = openDwarf(binary, { findSplitFiles: () => copies });
          for (let index = 0; index < addresses.length; index += 11) dwarf.framesAt(addresses[index]);
          return [...dwarf.functions(), describeEntries(dwarf)];
        },
        80,
      );
      section.read = () => original;
    }
  },
);

test("code that the linker dropped is at no address", () => {
  for (const variant of ["v4", "v5"]) {
    const dwarf = openDwarf(load(variant).binary);
    expect([...dwarf.functions()].map(({ name }) => decodeText(name))).toContain("_Z11unreachablei");
    expect([0n, 4n, 20n].flatMap((address) => dwarf.framesAt(address))).toEqual([]);
  }
});

test("address 0 counts where the code section starts there", () => {
  const { binary } = load("v5");
  const sections = [...binary.sections, { name: ".text", address: 0n, read: () => new Uint8Array() }];
  expect(describeFrames(openDwarf({ ...binary, sections }).framesAt(0n))).toContain("_Z11unreachablei");
});

test("reads Mach-O's section names, and each section once and only if needed", () => {
  const { binary, addresses, frames } = load("v5");
  const reads = [];
  const sections = binary.sections.map(({ name, read }) => ({
    name: `__${name.slice(1)}`.slice(0, 16),
    read: () => reads.push(name) && read(),
  }));
  expect(hasDwarf({ ...binary, sections })).toBe(true);
  const dwarf = openDwarf({ ...binary, sections });
  expect(reads).toEqual([".debug_info"]);
  expect(addresses.map((address) => describeFrames(dwarf.framesAt(address)))).toEqual(frames);
  expect(reads).toEqual([...new Set(reads)]);
});

test("a container with no DWARF says so", () => {
  const empty = { littleEndian: true, sections: [] };
  expect(hasDwarf(empty)).toBe(false);
  expect(thrownBy(() => openDwarf(empty))).toMatchObject({ code: "missing" });
});

describe("split units", () => {
  const { binary, addresses } = load("v5-dwo");

  test("one that is absent is an error that names its file", () => {
    expect(thrownBy(() => openDwarf(binary).framesAt(addresses[0]))).toMatchObject({
      code: "missing",
      message: expect.stringContaining("gauge.dwo"),
    });
  });

  test("one from another build is not taken", () => {
    const dwarf = openDwarf(binary, { findSplitFiles: () => load("v5-dwo").splitFiles.slice(1) });
    expect(thrownBy(() => dwarf.framesAt(addresses[0]))).toMatchObject({ code: "mismatch" });
  });

  test("a caller can go on without one, and is told once", () => {
    const missing = [];
    const dwarf = openDwarf(binary, { onMissingSplitUnit: (unit) => missing.push(unit) });
    expect([0, 1].flatMap((index) => dwarf.framesAt(addresses[index]))).toEqual([]);
    expect(missing).toMatchObject([{ name: "gauge.dwo", compilationDirectory: "/src" }]);
  });
});
