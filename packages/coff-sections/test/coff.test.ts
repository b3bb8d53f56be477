import { readFileSync } from "node:fs";
import { decodeText, toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { isCoff, openCoff } from "../src/index.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const rowsOf = (text, pattern) => [...text.matchAll(pattern)].map(([, ...fields]) => fields);

describe.for([
  ["x86_64.obj", "relocatable", "x86_64", 8],
  ["i386.obj", "relocatable", "i386", 4],
  ["big.obj", "relocatable", "x86_64", 8],
  ["x86_64.exe", "executable", "x86_64", 8],
  ["i386.dll", "shared", "i386", 4],
])("%s", ([name, type, architecture, pointerSize]) => {
  const file = openCoff(fixture(name));
  const expected = JSON.parse(fixture(`${name}.json`));

  test("has the sections that llvm-objdump lists", () => {
    expect(file).toMatchObject({ type, architecture, pointerSize });
    const sizeOf = (section) => (type === "relocatable" ? section.byteLength : section.read().length);
    expect(file.sections.map((section) => [section.name, sizeOf(section), section.address])).toEqual(
      rowsOf(expected.sections, /^ +\d+ (\S+) +(\w+) (\w+)/gm).map(([name, size, address]) => [
        name,
        Number(`0x${size}`),
        BigInt(`0x${address}`),
      ]),
    );
  });

  test("has the functions that llvm-nm lists", () => {
    const symbols = file.symbols();
    const rows = [...symbols.type.keys()].filter((row) => symbols.type[row] === 2);
    expect(rows.map((row) => [symbols.address[row], symbols.name(row)]).sort()).toEqual(
      rowsOf(expected.symbols, /^(\w+) [Tt] (.*)/gm)
        .map(([address, name]) => [BigInt(`0x${address}`), name])
        .sort(),
    );
    expect(rows.map((row) => file.sections[symbols.section[row] - 1].name)).toEqual([".text", ".text", ".text"]);
  });

  test("has the PDB's GUID as its build id", () => {
    // A GUID's first three fields are printed as little-endian numbers.
    const fields = expected.guid?.slice(1, -1).toLowerCase().split("-");
    const stored = fields?.map((field, index) => (index < 3 ? field.match(/../g).reverse().join("") : field));
    expect(file.buildId && toHex(file.buildId)).toBe(stored?.join(""));
  });

  test("gives only FormatErrors when damaged", () => {
    expectOnlyFormatErrors(fixture(name), (bytes) => {
      const damaged = openCoff(bytes);
      for (const section of damaged.sections) section.read();
      const symbols = damaged.symbols();
      for (let row = 0; row < symbols.length; row++) symbols.name(row);
    });
  });
});

test("an image has a group's parts joined, without the file's padding", () => {
  expect(decodeText(openCoff(fixture("x86_64.exe")).section(".marks").read())).toBe("first\0middle\0");
  expect(decodeText(openCoff(fixture("x86_64.obj")).section(".marks$M").read())).toBe("middle\0");
  expect(openCoff(fixture("x86_64.obj")).section(".bss")).toMatchObject({ hasBytes: false, byteLength: 1200 });
});

test("a long name's offset may be in base 64", () => {
  const bytes = fixture("x86_64.obj");
  const index = openCoff(bytes).sections.findIndex(({ name }) => name === ".debug_abbrev");
  const at = 20 + 40 * index;
  const offset = Number.parseInt(bytes.toString("latin1", at + 1, at + 8), 10);
  bytes.write(`//AA${Buffer.of(0, offset >> 8, offset & 0xff).toString("base64")}`, at, "latin1");
  expect(openCoff(bytes).sections[index].name).toBe(".debug_abbrev");
});

test("text and the stubs of import libraries are not taken for COFF", () => {
  const stub = Buffer.from("0000ffff00006486".padEnd(64, "0"), "hex");
  for (const bytes of [Buffer.from("MZ_init\n1234\n1\n100\n\nmain\n"), stub, Buffer.alloc(0)]) {
    expect(isCoff(bytes)).toBe(false);
    expect(thrownBy(() => openCoff(bytes))).toMatchObject({ code: "unrecognized" });
  }
});
