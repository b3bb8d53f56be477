import fc from "fast-check";
import { expect, test } from "vitest";
import { parseUnsigned } from "../src/index.js";

test.each([
  ["0", 0n, 0n],
  ["010", 8n, 10n],
  ["08", undefined, 8n],
  ["0x1F", 31n, undefined],
  ["0X1f", 31n, undefined],
  ["0b11", 3n, undefined],
  ["0B11", 3n, undefined],
  ["0o17", 15n, undefined],
  ["0O17", undefined, undefined],
  ["0x", undefined, undefined],
  ["", undefined, undefined],
  [" 1", undefined, undefined],
  ["1\u00a0", undefined, undefined],
  ["+1", undefined, undefined],
  ["-0", undefined, undefined],
  ["1e3", undefined, undefined],
  [`${"0".repeat(100)}7`, 7n, 7n],
  ["18446744073709551615", 2n ** 64n - 1n, 2n ** 64n - 1n],
  ["18446744073709551616", undefined, undefined],
])("%j is %s with radix 0 and %s with radix 10", (text, detected, decimal) => {
  expect([parseUnsigned(text, 0), parseUnsigned(text, 10)]).toEqual([detected, decimal]);
});

test("every value of 64 bits is read in every radix, and no larger one", () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 2n ** 66n), fc.constantFrom(2, 8, 10, 16), (value, radix) => {
      expect(parseUnsigned(value.toString(radix), radix)).toBe(value < 2n ** 64n ? value : undefined);
    }),
    { seed: 1, numRuns: 500 },
  );
});
