import { ByteWriter, U64_MAX } from "@profkit/primitives";
import { expectOnlyFormatErrors, PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { computeCutoffs, HashTableReader, writeHashTable } from "../src/index.js";

function tableOf(hashes, layout = {}) {
  const out = new ByteWriter();
  out.zeros(8);
  const content = {
    hashes: BigUint64Array.from(hashes),
    writeKey: (row) => out.u16(row),
    writeData: (row) => out.u32(row),
  };
  const offset = writeHashTable(out, { ...content, ...layout });
  return { file: out.finish(), offset };
}

test("a hash table finds every item that was written", () => {
  const layouts = fc.constantFrom({}, { fixedKeyLength: 2 });
  fc.assert(
    fc.property(fc.uniqueArray(fc.bigInt(1n, U64_MAX), { size: "large" }), layouts, (hashes, layout) => {
      const { file, offset } = tableOf(hashes, layout);
      const table = new HashTableReader(file, offset, layout);
      expect(hashes.flatMap((hash) => table.find(hash).map(({ data }) => data.u32()))).toEqual([...hashes.keys()]);
      expect([table.find(0n).length, [...table.items()].length]).toEqual([0, hashes.length]);
    }),
    { ...PROPERTY_RUNS, numRuns: 30 },
  );
});

test("a damaged hash table only gives a FormatError", () => {
  const { file, offset } = tableOf([1n, 2n, 9n, 17n]);
  expectOnlyFormatErrors(file, (damaged) => [...new HashTableReader(damaged, offset).items()]);
});

test("cutoffs take whole groups of equal counts", () => {
  expect(computeCutoffs(BigUint64Array.of(1n, 40n, 0n, 19n, 40n), [999_999, 10_000, 900_000])).toEqual([
    { perMillion: 10_000, minCount: 40n, counts: 2 },
    { perMillion: 900_000, minCount: 19n, counts: 3 },
    { perMillion: 999_999, minCount: 19n, counts: 3 },
  ]);
});
