import { concatBytes, decodeText, encodeText } from "@profkit/primitives";
import { expect, test } from "vitest";
import { readRawModule } from "../src/raw/header.js";
import { fixture, merged } from "./profiles.js";

test.each([1, 2])("a binary that differs only in its vtables' names keeps them, after %i runs of the other", (runs) => {
  const run = fixture("llvm22-vtable/a.profraw");
  const { baseOffset, data } = readRawModule(run, 0).module.vtableNames;
  const name = "_ZTV".padEnd(data.length - 2, "x");
  const other = run.slice();
  other.set(concatBytes([Uint8Array.of(name.length, 0), encodeText(name)]), baseOffset);
  const namesOf = (inputs: Uint8Array[]): string[] => merged(inputs).vtableNames.map((bytes) => decodeText(bytes));
  expect(namesOf([other])).toEqual([name]);
  expect(namesOf([...new Array(runs).fill(run), other])).toEqual([...namesOf([run]), name].sort());
});
