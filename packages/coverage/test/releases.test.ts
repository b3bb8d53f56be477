import { openBinaries } from "@profkit/binary";
import { readProfile } from "@profkit/instrprof-format";
import { decodeText } from "@profkit/primitives";
import { describe, expect, test } from "vitest";
import { fileTable, readCoverage, writeJson, writeLcov } from "../src/index.js";
import { coverageOf, fixture, shown, written } from "./fixtures.js";

const expected = (name) => decodeText(fixture(name));

describe.each([
  ["tides-14", 14],
  ["tides-18", 18],
  ["tides-19", 19],
  ["tides-22", 22],
  ["moor-rust", 22],
])("%s", (name, release) => {
  test.each(["profraw", "profdata"])("from its %s gives the output of llvm-cov", (extension) => {
    const coverage = coverageOf([`${name}.o`], [`${name}.${extension}`]);
    expect(coverage.llvmRelease).toBe(release);
    expect(written(writeJson, coverage)).toBe(expected(`${name}.json`));
    expect(written(writeLcov, coverage)).toBe(expected(`${name}.lcov`));
    expect(fileTable(coverage)).toBe(expected(`${name}.report`));
    expect(shown(coverage, { expansions: true, branches: "count", mcdc: release >= 18 })).toBe(
      expected(`${name}.show`),
    );
  });
});

test.each([
  ["big-endian.o", undefined],
  ["coff.obj", undefined],
  ["wasm.o", undefined],
  ["universal.o", "arm64"],
  ["universal.o", "x86_64"],
])("%s gives what the ELF object gives", (name, architecture) => {
  const binaries = openBinaries(fixture(`containers/${name}`), { architecture });
  const coverage = readCoverage(binaries, [readProfile(fixture("tides-22.profdata"))]);
  // For wasm, clang renames `main`, which the profile then lacks.
  const withoutMain = (lcov) =>
    name === "wasm.o" ? lcov.replace(/^(.*main.*|DA:3\d.*|BRDA:33.*|\w+H:.*)\n/gm, "") : lcov;
  expect(withoutMain(written(writeLcov, coverage))).toBe(withoutMain(expected("tides-22.lcov")));
});

test("without a compiler's name, the formats tell the release", () => {
  const releaseOf = (name) => {
    const [{ object, label }] = openBinaries(fixture(`${name}.o`));
    const anonymous = { ...object, sections: object.sections, section: () => undefined };
    return readCoverage([{ label, object: anonymous }], [readProfile(fixture(`${name}.profdata`))]).llvmRelease;
  };
  expect(["tides-14", "tides-18", "tides-22"].map(releaseOf)).toEqual([14, 18, 22]);
});

test("a release can be asked for", () => {
  const json = (llvmRelease) =>
    JSON.parse(written(writeJson, coverageOf(["tides-22.o"], ["tides-22.profraw"], { llvmRelease })));
  expect(json(21).version).toBe("3.0.1");
  expect(Object.keys(json(17).data[0].totals)).toEqual(["branches", "functions", "instantiations", "lines", "regions"]);
  expect(json(10).data[0].files[0].segments[0]).toHaveLength(5);
  expect(() => json(9)).toThrow(RangeError);
});

test("clang 18's bitmaps are read beside later ones", () => {
  for (const name of ["tides-18", "tides-19"]) {
    const coverage = coverageOf([`${name}.o`], ["tides-18.profraw", "tides-19.profraw"]);
    const decisions = (one) => one.viewFile(one.files[0]).decisions.get(0)[0].testVectors;
    expect(decisions(coverage)).toHaveLength(2);
    expect(decisions(coverage)).toEqual(decisions(coverageOf([`${name}.o`], [`${name}.profraw`])));
    expect(coverage.functionsOf(coverage.files[0]).find((func) => func.name === "main").count).toBe(2n);
  }
});
