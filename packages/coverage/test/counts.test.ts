import { openBinaries } from "@profkit/binary";
import { readProfile, writeTextProfile } from "@profkit/instrprof-format";
import { decodeText, encodeText } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { expect, test } from "vitest";
import { readCoverage, writeCobertura, writeJson, writeLcov } from "../src/index.js";
import { coverageOf, fixture, shown, written } from "./fixtures.js";

const TEXT = decodeText(writeTextProfile(readProfile(fixture("tides-22.profraw"))));

/** The coverage with one function's hash and counters replaced. */
function withRecord(name, change, options = {}) {
  const record = new RegExp(
    `(?<=^${name}\n)# Func Hash:\n(\\d+)\n# Num Counters:\n\\d+\n# Counter Values:\n((?:\\d+\n)+)`,
    "m",
  );
  expect(TEXT).toMatch(record);
  const text = TEXT.replace(record, (_, oldHash, values) => {
    const { hash = oldHash, counters = values.trim().split("\n") } = change(BigInt(oldHash));
    return `${hash}\n${counters.length}\n${counters.join("\n")}\n`;
  });
  const warnings = [];
  const all = { ...options, onWarning: (warning) => warnings.push(warning) };
  const coverage = readCoverage(
    openBinaries(fixture("tides-22.o"), { path: "tides" }),
    [readProfile(encodeText(text))],
    all,
  );
  return { coverage, warnings, lcov: written(writeLcov, coverage) };
}

test("counts keep all 64 bits in every output", () => {
  const [calls, taken] = [2n ** 64n - 3n, 2n ** 63n + 1n];
  const { coverage, lcov, warnings } = withRecord("_Z6surveyi", () => ({ counters: [calls, taken] }));
  expect(lcov).toContain(`FNDA:${calls},_Z6surveyi\n`);
  expect(lcov).toContain(`DA:27,${calls}\n`);
  expect(lcov).toContain(`BRDA:27,0,0,${taken}\nBRDA:27,0,1,${calls - taken}\n`);
  expect(written(writeJson, coverage)).toContain(`[27,10,27,19,${taken},${calls - taken},0,0,4]`);
  expect(written(writeCobertura, coverage)).toContain(`number="27" hits="${calls}"`);
  expect(shown(coverage, {})).toContain("   27|  18.4E|");
  expect(warnings).toEqual([]);
});

test("a count below zero is named, and written as llvm-cov writes it", () => {
  const { coverage, lcov, warnings } = withRecord("_Z6surveyi", () => ({ counters: [1, 2] }));
  expect(warnings).toMatchObject([{ code: "negative-count", functionName: "_Z6surveyi" }]);
  expect(lcov).toContain(`BRDA:27,0,1,${2 ** 32 - 1}\n`);
  expect(written(writeJson, coverage)).toContain(`[27,10,27,19,2,${2n ** 63n - 1n},0,0,4]`);
});

test.each([
  ["hash-mismatch", "left out", (hash) => ({ hash: hash + 1n }), false],
  ["hash-mismatch", "never run", (hash) => ({ hash: hash | (1n << 60n) }), true],
  ["counter-mismatch", "fewer counters", () => ({ counters: [1] }), false],
])("a %s names the function, the cause (%s) and the binary", (code, cause, change, isListed) => {
  const { warnings, lcov } = withRecord("_Z6surveyi", change);
  expect(warnings).toMatchObject([
    { code, functionName: "_Z6surveyi", input: "tides", message: expect.stringContaining(cause) },
  ]);
  expect(lcov.includes("FNDA:0,_Z6surveyi")).toBe(isListed);
});

test("a function that one binary only declares needs no warning once another brings it", () => {
  const warningsOf = (...binaries) => {
    const warnings = [];
    coverageOf(binaries, ["tides-22.profraw", "buoy-22.profraw"], { onWarning: (warning) => warnings.push(warning) });
    return warnings;
  };
  expect(warningsOf("tides-22.o")).toMatchObject([{ code: "unused-here", functionName: "_Z5slacki" }]);
  expect(warningsOf("tides-22.o", "buoy-22.o")).toEqual([]);
});

test("binaries of different releases and languages go in one report, and what they share counts once", () => {
  const names = ["tides-14", "buoy-22", "moor-rust", "tides-14"];
  const coverage = coverageOf(
    names.map((name) => `${name}.o`),
    names.slice(0, 3).map((name) => `${name}.profraw`),
  );
  const counts = coverage.files.map((file) => [file.path, coverage.summaryOf(file).instantiations]);
  expect(counts).toEqual([
    ["coverage/buoy.cpp", { covered: 1, total: 1 }],
    ["coverage/moor.rs", { covered: 3, total: 4 }],
    ["coverage/tides.cpp", { covered: 3, total: 4 }],
    ["coverage/tides.h", { covered: 3, total: 3 }],
  ]);
});

test("with no profile nothing has run", () => {
  const coverage = coverageOf(["tides-22.o"], []);
  expect(coverage.summaryOf(coverage.files[0]).lines).toEqual({ covered: 0, total: 25 });
  expect(coverage.isTouched(coverage.files[0])).toBe(false);
});

test("it stops when it is aborted", () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort("enough") };
  expect(thrownBy(() => coverageOf(["tides-22.o", "buoy-22.o"], [], options))).toBe("enough");
});

test("any damage to a binary is a warning or a FormatError", () => {
  const profile = readProfile(fixture("tides-22.profraw"));
  expectOnlyFormatErrors(fixture("linked/tides"), (bytes) =>
    written(writeJson, readCoverage(openBinaries(bytes), [profile])),
  );
});
