import { readFileSync } from "node:fs";
import { decodeText, toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { openWasm } from "../src/index.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

describe.for([
  ["32.o", "relocatable", "wasm32"],
  ["64.o", "relocatable", "wasm64"],
  ["32.wasm", "executable", "wasm32"],
  ["64.wasm", "executable", "wasm64"],
  ["shared.wasm", "shared", "wasm32"],
])("%s", ([name, type, architecture]) => {
  const file = openWasm(fixture(name));
  const listed = (pattern) => [...`${fixture(`${name}.txt`)}`.matchAll(pattern)];

  test("has the sections that llvm-objdump lists", () => {
    expect(file).toMatchObject({ type, architecture });
    expect(file.sections.filter(({ kind }) => kind !== "segment").map((each) => [each.name, each.byteLength])).toEqual(
      listed(/^ +\d+ (\S+) +(\w+)/gm).map(([, name, size]) => [name, Number(`0x${size}`)]),
    );
    expect(file.buildId && toHex(file.buildId)).toBe(type === "relocatable" ? undefined : "0123456789abcdef");
  });

  test("has the functions that llvm-objdump lists", () => {
    const symbols = file.symbols();
    // For a linked program, LLVM counts from the file's start.
    const base = type === "executable" ? BigInt(file.section("CODE").fileOffset) : 0n;
    const ours = new Map([...symbols.address].map((address, row) => [symbols.name(row), base + address]));
    const theirs = listed(/^(\w+) .* F CODE\t.* (\w+)$/gm).map(([, address, name]) => [name, BigInt(`0x${address}`)]);
    expect(theirs.length).toBeGreaterThan(3);
    expect(theirs.map(([name]) => [name, ours.get(name)])).toEqual(theirs);
  });

  test("gives only FormatErrors when damaged", () => {
    expectOnlyFormatErrors(fixture(name), (bytes) => {
      const damaged = openWasm(bytes);
      for (const section of damaged.sections) section.read();
      damaged.symbols();
    });
  });
});

test.for([
  ["32.o", 4n],
  ["64.wasm", 0x10004n],
])("a data segment of %s is a section with a name and an address", ([name, address]) => {
  const segment = openWasm(fixture(name)).section(".marks$M");
  expect(segment).toMatchObject({ kind: "segment", address });
  expect(decodeText(segment.read())).toBe("middle\0");
});

test("a component is refused by name", () => {
  const error = thrownBy(() => openWasm(Buffer.from("0061736d0d000100", "hex")));
  expect(error).toMatchObject({ code: "unsupported", message: "a WebAssembly component" });
});
