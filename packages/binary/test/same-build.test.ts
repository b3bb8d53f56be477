import { readFileSync } from "node:fs";
import { toHex } from "@profkit/primitives";
import { thrownBy } from "@profkit/testing";
import { expect, test } from "vitest";
import { checkSameBuild, openBinary } from "../src/index.js";

const open = (name) =>
  openBinary(readFileSync(new URL(`../../pseudo-probe/test/fixtures/${name}`, import.meta.url))).object;
const [binary, debug, other] = ["stripped", "stripped.debug", "kiln-14"].map(open);

function withoutId(object, change = {}) {
  const { address, byteLength } = object.section(".text");
  return { buildId: undefined, section: () => ({ address, byteLength, ...change }) };
}

test("build ids decide, if both files have one", () => {
  expect(() => checkSameBuild(binary, debug)).not.toThrow();
  expect(() => checkSameBuild(binary, { ...withoutId(other), buildId: binary.buildId })).not.toThrow();
  expect(thrownBy(() => checkSameBuild(other, debug))).toMatchObject({
    code: "mismatch",
    message: expect.stringContaining(`another build id: ${toHex(debug.buildId)}, not ${toHex(other.buildId)}`),
  });
});

test("otherwise the address and the size of the code do, if both have code", () => {
  expect(() => checkSameBuild(binary, withoutId(debug))).not.toThrow();
  expect(() => checkSameBuild(binary, { section: () => undefined })).not.toThrow();
  for (const change of [{ address: 1n }, { byteLength: 1 }]) {
    const refusal = { code: "mismatch", message: expect.stringContaining("code of another size or address") };
    expect(thrownBy(() => checkSameBuild(binary, withoutId(debug, change)))).toMatchObject(refusal);
    expect(thrownBy(() => checkSameBuild(withoutId(binary, change), debug))).toMatchObject(refusal);
  }
});
