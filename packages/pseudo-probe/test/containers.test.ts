import { readFileSync } from "node:fs";
import { expectOnlyFormatErrors } from "@profkit/testing";
import { describe, expect, it } from "vitest";
import { openProbes } from "../src/index.js";
import { allProbes } from "./reference.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

describe.for([
  ["kiln.exe", "kiln.obj", ".text"],
  ["kiln.dylib", "kiln-macho.o", "__text"],
])("%s", ([linked, object, codeSection]) => {
  const reader = openProbes(fixture(linked));
  const probes = allProbes(reader.decode());
  const listed = (pattern) => `${fixture(`${linked}.calls`)}`.match(pattern).map((hex) => BigInt(`0x${hex}`));

  it("has a call probe at each call that llvm-objdump shows, and probes in each function", () => {
    expect(probes.filter(({ type }) => type !== "Block").map(({ address }) => address)).toEqual(
      listed(/\w+(?=:\s+[bcj])/g),
    );
    const symbols = reader.functionSymbols();
    const hosts = new Set(probes.map(({ address }) => symbols.address[symbols.containing(address)]));
    expect([...hosts]).toEqual(listed(/^\w+(?= <)/gm));
    expect(reader.verify().findings).toEqual([]);
  });

  it("has the probes of its object, at the same places in each function", () => {
    const placed = (source) => {
      const symbols = source.functionSymbols();
      return allProbes(source.decode()).map(({ address, function: name, index, inlined }) => {
        return [address - symbols.address[symbols.containing(address)], name, index, inlined.length].join();
      });
    };
    const part = openProbes(fixture(object));
    expect(placed(part).length).toBeGreaterThan(40);
    expect(placed(reader)).toEqual(expect.arrayContaining(placed(part)));
    expect(part.sectionOffsetOf(part.functionSymbols().address[0])).toEqual({
      section: codeSection,
      offset: expect.any(Number),
    });
    expect(part.verify().findings).toEqual([]);
  });

  it("gives only FormatErrors when its object is damaged", () => {
    expectOnlyFormatErrors(fixture(object), (bytes) => openProbes(bytes).verify());
  });
});
