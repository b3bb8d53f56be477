import { decodeText } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { hasDwarf, openDwarf } from "../src/index.js";
import { BUDGETS } from "../src/memory.js";
import { describeEntries, describeFrames, framesOf, load, VARIANTS } from "./compiled.js";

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

  test("gives the same frames in bulk, by address and by range", () => {
    const dwarf = open();
    const located = dwarf.locate(BigUint64Array.from(addresses));
    expect(addresses.map((_, row) => describeFrames(framesOf(located, row)))).toEqual(frames);
    const runs = open().locateRanges([{ start: addresses[0], end: addresses.at(-1) + 1n }]);
    const runAt = (offset) => runs.offset.findLastIndex((start) => start <= offset);
    expect(addresses.map((_, offset) => describeFrames(framesOf(runs, runAt(offset))))).toEqual(frames);
    expect(runs.length).toBeLessThan(addresses.length / 2);
  });

  test("gives the same frames for a few addresses in any order, and for the others afterwards", () => {
    for (let first = 0; first < 7; first++) {
      const dwarf = open();
      const rows = [...addresses.keys()].filter((row) => row % 7 === first).reverse();
      const located = dwarf.locate(BigUint64Array.from(rows, (row) => addresses[row]));
      expect(rows.map((_, at) => describeFrames(framesOf(located, at)))).toEqual(rows.map((row) => frames[row]));
      expect(addresses.map((address) => describeFrames(dwarf.framesAt(address)))).toEqual(frames);
    }
  });

  test("lists the code of each function under the name of its outermost frame", () => {
    const dwarf = open();
    const ranges = dwarf.functionRanges();
    expect(ranges.length).toBeGreaterThan(1);
    for (let row = 0; row < ranges.length; row++) {
      expect(ranges.name(row)).toEqual(dwarf.framesAt(ranges.end[row] - 1n).at(-1).function.name);
    }
  });

  test("gives the same answers when the kernel must forget all between steps", () => {
    const budgets = { ...BUDGETS };
    Object.assign(BUDGETS, { inOrder: -Infinity, atRandom: -Infinity });
    try {
      const dwarf = open();
      const located = dwarf.locate(BigUint64Array.from(addresses));
      expect(addresses.map((_, row) => describeFrames(framesOf(located, row)))).toEqual(frames);
      expect(describeEntries(dwarf)).toEqual(entries);
    } finally {
      Object.assign(BUDGETS, budgets);
    }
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
