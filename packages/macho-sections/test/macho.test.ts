import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText, toByteSource, toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, scratchFolder, thrownBy } from "@profkit/testing";
import { expect, test } from "vitest";
import { isMachO, openMachO } from "../src/index.js";
import { dsymContents, dsymsBeside } from "../src/node.js";

const DSYM = "prog.dSYM/Contents/Resources/DWARF/prog";
const pathOf = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const read = (name) => readFileSync(pathOf(name));

const FILES = [
  ["prog", "prog.txt", ["arm64 executable"]],
  [DSYM, "dsym.txt", ["arm64 debug"]],
  ["universal", "universal.txt", ["x86_64 shared", "arm64 executable"]],
  ["universal64", "universal64.txt", ["i386 relocatable", "x86_64 relocatable"]],
];

test.each(FILES)("%s has the sections and UUIDs that llvm-objdump prints", (name, expectedName, kinds) => {
  const expected = read(expectedName).toString();
  const files = openMachO(read(name));
  expect(files.map(({ architecture, type }) => `${architecture} ${type}`)).toEqual(kinds);
  const sections = [...expected.matchAll(/sectname (.*)\nsegname (.*)\naddr (.*)\nsize (\w*)/g)];
  expect(files.flatMap((file) => file.sections)).toMatchObject(
    sections.map(([, name, segmentName, address, size]) => ({
      name,
      segmentName,
      address: segmentName === "__DWARF" ? 0n : BigInt(address),
      byteLength: Number(size),
    })),
  );
  const uuids = [...expected.matchAll(/uuid (.*)/g)].map(([, uuid]) => uuid.replaceAll("-", "").toLowerCase());
  expect(files.flatMap(({ buildId }) => (buildId ? toHex(buildId) : []))).toEqual(uuids);
});

test.each(FILES)("damage to %s gives only a FormatError", (name) => {
  const original = read(name);
  // The headers are what is parsed, so the damage is aimed at them.
  expectOnlyFormatErrors(original.subarray(0, 1024), (head) => {
    const damaged = head.length < 1024 ? head : Buffer.concat([head, original.subarray(1024)]);
    return openMachO(damaged).flatMap(({ sections }) => sections.map((section) => section.read()));
  });
});

test("a slice's sections and segments are found from where it starts", () => {
  const whole = read("universal");
  const [thin] = openMachO(read("prog"));
  const slice = openMachO(whole)[1];
  const text = slice.section("__text");
  expect(text.read()).toEqual(thin.section("__text").read());
  const [segment] = slice.segments;
  expect(segment).toMatchObject({ address: 0x1_0000_0000n, executable: true });
  const at = segment.fileOffset + Number(text.address - segment.address);
  expect(whole.subarray(at, at + text.byteLength)).toEqual(text.read());
});

test("a dSYM has the debug info but not the code", () => {
  const [dsym] = openMachO(read(DSYM));
  expect(dsym.section("__text")).toMatchObject({ hasBytes: false });
  expect(dsym.section("__text").read()).toHaveLength(0);
  expect(decodeText(dsym.section("__debug_str").read())).toContain("_ZN4tank5Gauge5drainEi");
});

test("opening reads only the headers", () => {
  const source = toByteSource(read("universal"));
  let bytesRead = 0;
  const counting = (offset, length) => {
    bytesRead += length;
    return source.read(offset, length);
  };
  openMachO({ byteLength: source.byteLength, read: counting });
  expect(bytesRead).toBeLessThan(source.byteLength / 10);
});

test("reads a big-endian header", () => {
  const words = [0xfeed_face, 18, 0, 2, 1, 24, 0, 0x1b, 24, 1, 2, 3, 4];
  const [file] = openMachO(Buffer.from(Uint32Array.from(words).buffer).swap32());
  expect(file).toMatchObject({ architecture: "ppc", littleEndian: false, pointerSize: 4, type: "executable" });
  expect(toHex(file.buildId)).toBe("00000001000000020000000300000004");
});

test("tells Mach-O from other files, a Java class among them", () => {
  const javaClass = Uint8Array.of(0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 52);
  expect(FILES.map(([name]) => isMachO(read(name).subarray(0, 8)))).toEqual([true, true, true, true]);
  for (const other of [javaClass, new Uint8Array(), read("prog.txt")]) {
    expect(isMachO(other)).toBe(false);
    expect(thrownBy(() => openMachO(other))).toMatchObject({ code: "unrecognized" });
  }
  expect(thrownBy(() => openMachO(read("prog").subarray(0, 100)))).toMatchObject({ code: "truncated" });
});

test("finds dSYM bundles and the files in them", () => {
  expect(dsymsBeside(pathOf("prog")).flatMap(dsymContents)).toEqual([pathOf(DSYM)]);
  const root = scratchFolder();
  const dwarf = join(root, "My.app.dSYM/Contents/Resources/DWARF");
  mkdirSync(dwarf, { recursive: true });
  for (const name of ["My", ".DS_Store"]) writeFileSync(join(dwarf, name), "");
  expect(dsymsBeside(join(root, "My.app/Contents/MacOS/My")).flatMap(dsymContents)).toEqual([join(dwarf, "My")]);
  expect(dsymContents(root)).toEqual([]);
});
