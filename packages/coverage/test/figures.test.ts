import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  coverageOfChanges,
  functionTables,
  IS_PARTLY_RUN,
  markdownSummary,
  missedLinesText,
  otherLines,
  readExclusionComments,
  writeCobertura,
  writeJson,
  writeLcov,
} from "../src/index.js";
import { twoDecimals } from "../src/summary.js";
import { coverageOf, fileNamed, fixture, shown, written } from "./fixtures.js";

const tides = (options) => coverageOf(["tides-22.o"], ["tides-22.profraw"], options);
const linesOf = (coverage, file) => {
  const { lines, counts } = coverage.viewFile(file).lines;
  return new Map(Array.from(lines, (line, row) => [line, counts[row]]));
};

// trend<int> returns 1 and trend<double> returns -1, so neither has the other's lines. slack never runs.
test("totals go by the best instantiation, or on request by their union", () => {
  const [best, union] = [tides(), tides({ unionOfInstantiations: true })].map((one) =>
    one.summaryOf(fileNamed(one, ".h")),
  );
  expect(best).toMatchObject({
    lines: { covered: 6, total: 10 },
    regions: { covered: 5, total: 8 },
    branches: { covered: 2, total: 4 },
  });
  expect(union).toMatchObject({
    lines: { covered: 8, total: 10 },
    regions: { covered: 6, total: 8 },
    branches: { covered: 3, total: 4 },
  });
});

test("the union changes nothing in a file without templates", () => {
  const [best, union] = [tides(), tides({ unionOfInstantiations: true })].map((one) => one.summaryOf(one.files[0]));
  expect(union).toEqual(best);
});

test.each([false, true])("the missed lines are those of the summary (union: %s)", (unionOfInstantiations) => {
  const coverage = tides({ unionOfInstantiations });
  for (const file of coverage.files) {
    const ranges = coverage.missedLinesOf(file).flatMap(({ lines }) => lines);
    const { covered, total } = coverage.summaryOf(file).lines;
    expect(ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0)).toBe(total - covered);
  }
  expect(missedLinesText(coverage)).toContain(
    unionOfInstantiations ? "tides.h: 11  in" : "tides.h: 6-7, 11  in _Z5trendIdEiT_S0_",
  );
});

test("a line that ran in part is marked", () => {
  const coverage = tides();
  const { lines, flags } = coverage.viewFile(coverage.files[0]).lines;
  expect([...lines].filter((_, row) => flags[row] & IS_PARTLY_RUN)).toEqual([9, 22]);
});

describe("exclusions", () => {
  test("comments are honoured in every output", () => {
    const coverage = tides();
    const [file] = coverage.files;
    const before = coverage.summaryOf(file);
    coverage.exclude(file, readExclusionComments(fixture(file.path)));
    const after = coverage.summaryOf(file);
    const lost = (measure) => [
      before[measure].total - after[measure].total,
      before[measure].covered - after[measure].covered,
    ];
    expect(["lines", "functions", "branches", "regions"].map(lost)).toEqual([
      [4, 0],
      [1, 0],
      [4, 1],
      [4, 0],
    ]);
    const [lcov] = written(writeLcov, coverage).split("end_of_record");
    expect(lcov).toContain("\nDA:9,12\nDA:11,0\n");
    expect(lcov).not.toMatch(/survey|DA:2[678],|BRDA:9,/);
    const [json] = JSON.parse(written(writeJson, coverage)).data;
    expect(json.functions.map(({ name }) => name)).not.toContain("_Z6surveyi");
    expect(json.files[0].branches.filter(([line]) => line === 9 || line === 27)).toEqual([]);
    expect(shown(coverage, { branches: "count" })).toMatch(/ 9\| +12\|.*\n +10\| +\|/);
    expect(written(writeCobertura, coverage, { files: [file] })).not.toMatch(/number="(10|27)"/);
  });

  test("a function keeps its row while any of its lines count, so the rows add up to the file's figures", () => {
    const coverage = tides();
    const [file] = coverage.files;
    coverage.exclude(file, readExclusionComments(fixture(file.path)));
    coverage.exclude(file, { lines: [{ first: 31, last: 31 }], branches: [] });
    const table = functionTables(coverage, { files: [file] });
    const linesIn = (name) => Number(new RegExp(`^${name} .*`, "m").exec(table)?.[0].split(/ +/)[4]);
    expect([linesIn("main"), linesIn("TOTAL")]).toEqual([5, coverage.summaryOf(file).lines.total]);
    expect(table).not.toContain("survey");
  });

  test("any lines can be left out, and the others keep their counts", () => {
    const range = fc
      .tuple(fc.integer({ min: 1, max: 40 }), fc.nat(6))
      .map(([first, more]) => ({ first, last: first + more }));
    const whole = tides();
    const check = (ranges, isInverse) => {
      const coverage = tides();
      const [file] = coverage.files;
      coverage.exclude(file, { lines: isInverse ? otherLines(ranges) : ranges, branches: [] });
      const isKept = ([line]) => ranges.some(({ first, last }) => line >= first && line <= last) === isInverse;
      expect(linesOf(coverage, file)).toEqual(new Map([...linesOf(whole, file)].filter(isKept)));
    };
    fc.assert(fc.property(fc.array(range, { maxLength: 4 }), fc.boolean(), check), { ...PROPERTY_RUNS, numRuns: 60 });
  });
});

test("changed lines count only if they have code", () => {
  const coverage = tides();
  const [source, header] = coverage.files;
  const changes = coverageOfChanges(
    coverage,
    new Map([
      [header, [{ first: 3, last: 3 }]],
      [source, [{ first: 7, last: 14 }]],
    ]),
  );
  expect(changes).toEqual({
    lines: { covered: 2, total: 4 },
    files: [{ file: source, lines: { covered: 2, total: 4 }, missed: [{ first: 10, last: 11 }] }],
  });
  expect(markdownSummary(coverage, { changes })).toContain("| tides.cpp | 50.00% (2/4) | 10-11 |");
});

test("names stay text in Markdown, XML and JSON", () => {
  const odd = '<b>|[x](y)@me&"`\\\u0001';
  const coverage = tides();
  coverage.renameFunctions((name) => name + odd);
  expect(markdownSummary(coverage, { title: odd }).split("\n")[0]).toMatch(/^## (\w|&#\d+;)+$/);
  expect(written(writeCobertura, coverage)).toContain('name="main&lt;b&gt;|[x](y)@me&amp;&quot;`\\\ufffd"');
  expect(JSON.parse(written(writeJson, coverage)).data[0].functions.map(({ name }) => name)).toContain(`main${odd}`);
});

test("percentages round as printf does", () => {
  expect([3.125, 9.375, 40.625, 12.5, 66.666].map(twoDecimals)).toEqual(["3.12", "9.38", "40.62", "12.50", "66.67"]);
});
