import { nameHash } from "@profkit/llvm-support";
import { compareU64 } from "@profkit/primitives";
import { PROPERTY_RUNS, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openProbes, ProbeType, probeDistances } from "../src/index.js";
import { allProbes, lineOf } from "./reference.js";
import { elfWith } from "./synthetic.js";

const open = (description) => openProbes(elfWith(description));
const addressesOf = (reader) => allProbes(reader.decode()).map(({ address }) => address);
const kindsOf = (reader) => reader.verify().findings.map(({ kind }) => kind);

describe("any forest", () => {
  const NAMES = ["a", "b", "c", "d"];
  const number = fc.oneof(fc.nat(127), fc.nat(300), fc.constant(2 ** 32 - 1));
  const probe = fc.record({
    index: number,
    type: fc.nat(2),
    discriminator: fc.oneof(fc.constant(0), fc.constant(0), number),
    delta: fc.oneof(...[3, 70, 9000, 2 ** 24].map((most) => fc.integer({ min: -most, max: most }))),
  });
  const fields = { name: fc.constantFrom(...NAMES), probes: fc.array(probe, { maxLength: 8 }) };
  const inlinees = (depth) =>
    fc.array(fc.record({ ...fields, callIndex: number, ...(depth > 0 && { inlinees: inlinees(depth - 1) }) }), {
      maxLength: 2,
    });
  const forest = fc.array(fc.record({ ...fields, inlinees: inlinees(2) }), { maxLength: 5 });
  const starts = fc.array(fc.constantFrom(2n ** 32n - 9n, 2n ** 32n + 40n, 2n ** 40n, 0xffff_ffff_8100_0000n), {
    minLength: NAMES.length,
    maxLength: NAMES.length,
  });

  function* expectedProbes({ name, probes, inlinees = [] }, running, inlined = []) {
    for (const { delta, type, ...rest } of probes) {
      running.address += BigInt(delta);
      yield { ...rest, address: running.address, function: name, type: Object.keys(ProbeType)[type], inlined };
    }
    for (const inlinee of inlinees) {
      yield* expectedProbes(inlinee, running, [...inlined, { function: name, index: inlinee.callIndex }]);
    }
  }

  it("decodes to its probes in address order, and answers queries as a search of them would", () => {
    const property = fc.property(forest, starts, (records, addresses) => {
      const reader = open({ records, symbols: NAMES.map((name, i) => [name, addresses[i], 64]) });
      const expected = records.flatMap((record) => [
        ...expectedProbes(record, { address: addresses[NAMES.indexOf(record.name)] }),
      ]);
      const map = reader.decode();
      const probes = allProbes(map);
      expect(probes.map(lineOf).sort()).toEqual(expected.map(lineOf).sort());
      expect(probes.map(({ address }) => address)).toEqual(expected.map(({ address }) => address).sort(compareU64));
      const base = addresses[0];
      const exactly = (distance) => (Math.abs(distance) < 2 ** 53 ? distance : Math.sign(distance) * Infinity);
      const ownMap = { addressedLength: map.addressedLength, addressOf: (row) => map.addressOf(row) };
      for (const source of [map, ownMap]) {
        expect(Array.from(probeDistances(source, base), exactly)).toEqual(
          probes.map(({ address }) => exactly(Number(address - base))),
        );
      }
      for (const { address: start } of expected.slice(0, 3)) {
        const end = start + 100n;
        const inRange = probes.filter(({ address }) => address >= start && address < end).map(lineOf);
        expect(
          reader
            .decode({ ranges: [{ start, end }] })
            .probesAt(start, end)
            .map(lineOf),
        ).toEqual(inRange);
        expect(map.callRowAt(start)).toBe(
          probes.findIndex(({ address, type }) => address === start && type !== "Block"),
        );
      }
    });
    fc.assert(property, { ...PROPERTY_RUNS, numRuns: 100 });
  });
});

it("takes 200,000 levels of inlining", () => {
  let record = { name: "f", callIndex: 2, probes: [{}] };
  for (let depth = 1; depth < 200_000; depth++) record = { name: "f", callIndex: 2, inlinees: [record] };
  const reader = open({ records: [{ name: "f", inlinees: [record] }], symbols: [["f", 16n, 1]] });
  expect(reader.decode().probe(0).inlined.length).toBe(200_000);
  expect(reader.inlineTree(nameHash("f")).at(-1)).toMatchObject({ depth: 200_000, probeCount: 1 });
  expect(reader.statistics().probesByDepth.length).toBe(200_001);
});

it("decodes only the functions asked for", () => {
  const records = [
    { name: "f", probes: [{ absolute: 16n }, { delta: 4 }] },
    { name: "g", probes: [{ delta: 12 }, { absolute: 40n }, { delta: -2 }] },
  ];
  const reader = open({
    records,
    symbols: [
      ["f", 16n, 16],
      ["g", 32n, 16],
    ],
  });
  const map = reader.decode({ guids: reader.findFunctions((name) => name === "g") });
  expect(allProbes(map).map(({ address }) => address)).toEqual([32n, 38n, 40n]);
  expect(map.functions.length).toBe(1);
  expect(() => map.probe(3)).toThrow(RangeError);
});

it("counts from a sentinel's symbol, and gives no address where a symbol is missing", () => {
  const records = [
    { name: "gone", probes: [{}] },
    { name: "f", probes: [{ sentinel: "f.llvm.7" }, { delta: 3 }] },
  ];
  const reader = open({ records, symbols: [["f.llvm.7", 16n, 8]], descriptors: ["f"] });
  expect(allProbes(reader.decode())).toMatchObject([
    { address: 19n, function: "f" },
    { address: undefined, function: `${nameHash("gone")}` },
  ]);
  expect(kindsOf(reader)).toEqual(["missing-symbol", "missing-descriptor"]);
});

it("refuses an address below zero", () => {
  const reader = open({ records: [{ name: "f", probes: [{ delta: -17 }] }], symbols: [["f", 16n, 8]] });
  expect(thrownBy(() => reader.decode())).toMatchObject({ code: "malformed", byteOffset: 0 });
});

describe("symbols of one name", () => {
  const record = (delta) => ({ name: "f", probes: [{ delta }] });
  const [small, large] = [
    ["f", 100n, 4, "local"],
    ["f", 200n, 40, "local"],
  ];

  it.each([
    ["pair with as many records, in order", [record(1), record(2)], [small, large], [101n, 202n]],
    ["leave a lone record to the only one that it fits", [record(9)], [small, large], [209n]],
    ["leave it to the global one if it fits several", [record(1)], [small, ["f", 300n, 4]], [301n]],
    ["are one if they were folded", [record(1), record(1)], [small, small], [101n, 101n]],
  ])("%s", (_, records, symbols, addresses) => {
    expect(addressesOf(open({ records, symbols }))).toEqual(addresses);
  });

  it("are not guessed between", () => {
    const reader = open({ records: [record(1)], symbols: [small, large] });
    expect(addressesOf(reader)).toEqual([undefined]);
    expect(kindsOf(reader)).toContain("ambiguous-symbol");
  });
});

it.each([
  ["a relative probe at its function's end", { delta: 8 }, []],
  ["a relative probe past it", { delta: 9 }, ["outside-function"]],
  ["a relative probe before its start", { delta: -1 }, ["outside-function"]],
  ["an absolute probe at its function's end", { absolute: 24n }, []],
  ["an absolute probe in its cold part", { absolute: 65n }, []],
  ["an absolute probe in another function", { absolute: 33n }, ["lost-inline-context"]],
  ["an absolute probe in no function", { absolute: 28n }, ["outside-function"]],
])("verifies %s", (_, probe, kinds) => {
  const symbols = [
    ["f", 16n, 8],
    ["g", 32n, 8],
    ["f.cold.0", 64n, 8],
  ];
  expect(kindsOf(open({ records: [{ name: "f", probes: [probe] }], symbols }))).toEqual(kinds);
});
