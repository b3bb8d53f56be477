import { openBinary } from "@profkit/binary";
import {
  type Coverage,
  fileTable,
  firstMisfitLine,
  missedLinesText,
  readCoverage,
  SourceAnnotator,
  writeCobertura,
  writeJson,
  writeLcov,
} from "@profkit/coverage";
import { mappedFunctionsOf, mappingSectionsOf, readCoverageMapping } from "@profkit/coverage-mapping";
import { readProfile } from "@profkit/instrprof-format";
import { nameHash } from "@profkit/llvm-support";
import { attempt, drain, fixture, type Seed, sectionSeeds } from "../seeds.js";

/** A region may span four million lines, and most outputs have a row for each. */
const MAX_LINES = 20_000;
const SOURCE = fixture("coverage", "coverage/tides.cpp");

function parse(object: Uint8Array, profile: Uint8Array): void {
  const binary = openBinary(object);
  attempt(() => drain(mappedFunctionsOf(readCoverageMapping(mappingSectionsOf(binary.object)))));
  const llvmRelease = [undefined, 14, 18, 22][Number(nameHash(object) % 4n)];
  const coverage = readCoverage([binary], [readProfile(profile)], {
    llvmRelease,
    unionOfInstantiations: llvmRelease === 14,
  });
  writeJson(coverage, () => {});
  if (coverage.files.some((file) => (coverage.viewFile(file).segments.lines.at(-1) ?? 0) > MAX_LINES)) return;
  writeAll(coverage);
  for (const file of coverage.files)
    coverage.exclude(file, { lines: [{ first: 2, last: 9 }], branches: [{ first: 17, last: 17 }] });
  writeAll(coverage);
}

function writeAll(coverage: Coverage): void {
  const discard = (): void => {};
  const shown = { expansions: true, mcdc: true, regionCounts: true, colours: true, branches: "percent" } as const;
  const annotator = new SourceAnnotator(coverage, { readSource: () => SOURCE, ...shown });
  fileTable(coverage);
  missedLinesText(coverage);
  writeLcov(coverage, discard);
  writeCobertura(coverage, discard);
  for (const file of coverage.files) {
    firstMisfitLine(coverage, file, SOURCE);
    annotator.writeFile(file, discard, true);
  }
}

export function seeds(): Seed[] {
  const pairs = { "linked/tides": "tides-22", "tides-14.o": "tides-14", "moor-rust.o": "moor-rust" };
  return Object.entries(pairs).flatMap(([name, profileName]) => {
    const [bytes, profile] = [fixture("coverage", name), fixture("coverage", `${profileName}.profdata`)];
    const file = { name, bytes, parse: (object: Uint8Array): void => parse(object, profile) };
    const counts = { name: profileName, bytes: profile, parse: (damaged: Uint8Array): void => parse(bytes, damaged) };
    return [counts, ...sectionSeeds(file, /^__llvm_(cov|prf_names)/).slice(0, 4)];
  });
}
