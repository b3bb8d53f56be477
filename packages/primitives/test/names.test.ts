import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeName, encodeText } from "../src/index.js";

test("only the stray bytes of a name are escaped", () => {
  const bytes = Buffer.concat([Buffer.from("é💀\ufffd"), Buffer.of(0xb2, 0xe2, 0x82), Buffer.from("x")]);
  expect(decodeName(bytes)).toBe("é💀\ufffd\udcb2\udce2\udc82x");
});

test("any bytes survive as a name", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom("💀", "é", "\ufffd", "\ufeff").map((text) => Buffer.from(text)),
    fc.constant(Uint8Array.of(0xed, 0xb2, 0x80)),
  );
  const survives = (pieces) => Buffer.concat(pieces).equals(encodeText(decodeName(Buffer.concat(pieces))));
  fc.assert(fc.property(fc.array(piece), survives), PROPERTY_RUNS);
});
