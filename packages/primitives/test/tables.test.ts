import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { equalBytes as portableEqualBytes } from "../src/equal-bytes.js";
import { compareBytes, equalBytes, halvesOf, partitionPoint, toHex, U64_MAX, U64Index } from "../src/index.js";

test("U64Index keeps each key's first row, as a Map would", () => {
  const key = fc.oneof(
    fc.bigInt(0n, 20n),
    fc.bigInt(0n, 20n).map((high) => high << 32n),
    fc.bigInt(0n, U64_MAX),
  );
  fc.assert(
    fc.property(fc.array(key, { size: "medium" }), key, (keys, other) => {
      const index = new U64Index();
      const halves = halvesOf(BigUint64Array.from(keys));
      const rows = keys.map((_, row) => index.add(halves[2 * row], halves[2 * row + 1], row));
      expect(rows).toEqual(keys.map((value) => keys.indexOf(value)));
      expect([index.size, index.find(other)]).toEqual([new Set(keys).size, keys.indexOf(other)]);
    }),
    PROPERTY_RUNS,
  );
});

test("partitionPoint counts the rows before a value", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9)), fc.nat(10), (values, limit) => {
      values.sort();
      expect(partitionPoint(values.length, (row) => values[row] < limit)).toBe(values.filter((v) => v < limit).length);
    }),
    PROPERTY_RUNS,
  );
});

test("bytes compare and print as Buffer's do", () => {
  const bytes = fc.uint8Array({ min: 127, max: 128, maxLength: 3 });
  fc.assert(
    fc.property(bytes, bytes, (a, b) => {
      const order = Buffer.compare(a, b);
      expect(Math.sign(compareBytes(a, b))).toBe(order);
      expect([equalBytes(a, b), portableEqualBytes(a, b)]).toEqual([order === 0, order === 0]);
      expect(toHex(a)).toBe(Buffer.from(a).toString("hex"));
    }),
    PROPERTY_RUNS,
  );
});
