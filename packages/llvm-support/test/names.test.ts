import { Cursor, concatBytes, decodeText, encodeText } from "@profkit/primitives";
import { expectOnlyFormatErrors } from "@profkit/testing";
import { expect, test } from "vitest";
import { canonicalName, nameHash, readNameBlobs, writeNameBlob } from "../src/index.js";

test("a name's hash is the GUID that clang gives it", () => {
  expect(nameHash("main")).toBe(15822663052811949562n);
});

test.each([
  ["xyz.llvm.123", "xyz", "xyz"],
  ["e.part.4.llvm.123", "e.part.4", "e"],
  ["d.__uniq.56.llvm.123", "d.__uniq.56", "d.__uniq.56"],
  ["f.llvm.123.part.4", "f", "f.llvm.123"],
  ["k.llvm.1.llvm.2", "k", "k.llvm.1"],
  ["g.llvm.123.cold", "g", "g.llvm.123.cold"],
  ["j.isra.0", "j.isra.0", "j.isra.0"],
])("%s is %s up to release 17, then %s", (name, before18, from18) => {
  expect([canonicalName(name, 17), canonicalName(name, 18), canonicalName(name)]).toEqual([before18, from18, from18]);
});

const blobs = concatBytes([
  Uint8Array.of(3, 0, 0x61, 1, 0x62, 0, 0),
  writeNameBlob(["long".repeat(40), "é"].map(encodeText), { compress: true }),
]);

test("name blobs are read plain or compressed, with padding between", () => {
  expect(readNameBlobs(new Cursor(blobs)).map(decodeText)).toEqual(["a", "b", "long".repeat(40), "é"]);
  expectOnlyFormatErrors(blobs, (damaged) => readNameBlobs(new Cursor(damaged)));
});
