import { Cursor } from "@profkit/primitives";
import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toBase64 } from "../src/base64.js";
import { ColumnWriter } from "../src/coverage/column-writer.js";

test("base64 in a browser is Node's", () => {
  const property = fc.property(fc.uint8Array({ maxLength: 30_000, size: "max" }), (bytes) => {
    expect(toBase64(bytes)).toBe(Buffer.from(bytes).toString("base64"));
  });
  fc.assert(property, { ...PROPERTY_RUNS, numRuns: 10 });
});

test("a column keeps all 64 bits", () => {
  const writer = new ColumnWriter();
  const property = fc.property(fc.oneof(fc.bigUint64Array(), fc.uint32Array(), fc.uint8Array()), (values) => {
    writer.column(values);
    const cursor = new Cursor(writer.take());
    expect(Array.from({ length: cursor.uleb() }, () => cursor.uleb64())).toEqual([...values].map(BigInt));
    expect(cursor.atEnd).toBe(true);
  });
  fc.assert(property, PROPERTY_RUNS);
});
