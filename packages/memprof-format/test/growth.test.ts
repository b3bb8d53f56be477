import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { groupByLine, groupBySite, pairSites } from "../src/index.js";

/** Contexts of one frame each, from `[guid, line in the function, column, bytes, allocations]`. */
function contextsOf(calls, firstLine = 10) {
  return calls.map(([guid, lineOffset, column, bytes, allocations = 1], row) => ({
    row,
    frames: [{ guid: BigInt(guid), name: `f${guid}`, file: "a.cpp", line: firstLine + lineOffset, lineOffset, column }],
    totals: { bytes: BigInt(bytes), allocations: BigInt(allocations) },
    verdict: "notcold",
  }));
}

const movesOf = (pairs) =>
  pairs.map(({ older, newer, bytesGrowth }) => [older?.frames[0].line, newer?.frames[0].line, Number(bytesGrowth)]);

test("a line is one site, whatever its instances and columns", () => {
  const contexts = contextsOf([
    [1, 2, 5, 10],
    [2, 2, 5, 30],
    [2, 2, 9, 20],
    [2, 3, 5, 1],
  ]);
  contexts[0].frames[0].file = "./src/../a.cpp";
  const [line, next] = groupByLine(contexts);
  expect([line.totals.bytes, next.totals.bytes]).toEqual([60n, 1n]);
  expect(line.instances.map(({ totals }) => totals.bytes)).toEqual([30n, 20n, 10n]);
});

test("a new line takes the place of an old one, which keeps its history", () => {
  const older = contextsOf([
    [1, 1, 5, 100, 10],
    [1, 2, 5, 64, 2],
  ]);
  const newer = contextsOf(
    [
      [1, 1, 5, 7],
      [1, 2, 5, 200, 20],
      [1, 3, 5, 64, 2],
    ],
    50,
  );
  expect(movesOf(pairSites(groupByLine(older), groupByLine(newer)))).toEqual([
    [11, 52, 100],
    [undefined, 51, 7],
    [12, 53, 0],
  ]);
});

test("lines that changed places are followed", () => {
  const older = contextsOf([
    [1, 1, 5, 100, 10],
    [1, 2, 7, 64, 2],
  ]);
  const newer = contextsOf([
    [1, 1, 7, 64, 2],
    [1, 2, 5, 100, 10],
  ]);
  expect(movesOf(pairSites(groupByLine(older), groupByLine(newer))).sort()).toEqual([
    [11, 12, 0],
    [12, 11, 0],
  ]);
});

test("a function with a new symbol is paired by its loose name, unless that is ambiguous", () => {
  const pair = (newer) =>
    pairSites(groupByLine(contextsOf([[1, 1, 5, 8]])), groupByLine(contextsOf(newer)), { looseName: () => "f" });
  expect(movesOf(pair([[2, 1, 5, 16]]))).toEqual([[11, 11, 8]]);
  expect(
    pair([
      [2, 1, 5, 16],
      [3, 2, 5, 16],
    ]),
  ).toHaveLength(3);
});

test("each site is in one pair, and a profile does not differ from itself", () => {
  const calls = fc.array(fc.tuple(fc.nat(2), fc.nat(5), fc.nat(2), fc.nat(4), fc.integer({ min: 1, max: 2 })));
  fc.assert(
    fc.property(calls, calls, fc.constantFrom(groupByLine, groupBySite), (a, b, group) => {
      const [older, newer] = [a, b].map((each) => group(contextsOf(each)));
      const pairs = pairSites(older, newer);
      for (const [side, sites] of Object.entries({ older, newer })) {
        const listed = pairs.flatMap((pair) => pair[side]?.key ?? []);
        expect(listed.sort()).toEqual(sites.map(({ key }) => key).sort());
      }
      for (const pair of pairSites(older, group(contextsOf(a)))) expect(pair.newer?.key).toBe(pair.older?.key);
    }),
    PROPERTY_RUNS,
  );
});
