import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { openBinaries } from "@profkit/binary";
import { readProfile } from "@profkit/instrprof-format";
import { concatBytes, decodeText } from "@profkit/primitives";
import { readCoverage, SourceAnnotator } from "../src/index.js";

export const FIXTURES = fileURLToPath(new URL("fixtures/", import.meta.url));

export function fixture(path, folder = FIXTURES) {
  return new Uint8Array(readFileSync(`${folder}/${path}`));
}

/** The coverage of some binaries and profiles in a folder. */
export function coverageOf(binaries, profiles, options = {}, folder = FIXTURES) {
  return readCoverage(
    binaries.flatMap((path) => openBinaries(fixture(path, folder), { path })),
    profiles.map((path) => readProfile(fixture(path, folder))),
    options,
  );
}

/** What a writer writes. */
export function written(writer, coverage, options) {
  const chunks = [];
  writer(coverage, (bytes) => chunks.push(bytes.slice()), options);
  return decodeText(concatBytes(chunks));
}

/** All files, as `llvm-cov show` prints them. */
export function shown(coverage, options, folder = FIXTURES) {
  const annotator = new SourceAnnotator(coverage, { readSource: ({ path }) => fixture(path, folder), ...options });
  const isNamed = coverage.files.length > 1;
  const texts = coverage.files.map((file) => written((_, write) => annotator.writeFile(file, write, isNamed)));
  return texts.map((text) => `${text}\n`).join("");
}

export function fileNamed(coverage, name) {
  return coverage.files.find(({ path }) => path.endsWith(name));
}
