import { ProfileMerger, readRawHeaders, writeTextProfile } from "@profkit/instrprof-format";
import { expect, test } from "vitest";
import { createCorrelator } from "../src/index.js";
import { binariesOf, CASES, read } from "./cases.js";

function merged(name, correlate) {
  const merger = new ProfileMerger({ correlate });
  merger.add(read(name, "lite.proflite"));
  return writeTextProfile(merger.finish());
}

test.each(CASES)("%s gives the same from a correlator's functions as from its columns", (name) => {
  const correlator = createCorrelator(binariesOf(name));
  expect(merged(name, (header) => correlator(header))).toEqual(merged(name, correlator));
});

test("columns that do not fit each other are refused", () => {
  const name = "llvm22-debug-info";
  const columns = createCorrelator(binariesOf(name)).columns(readRawHeaders(read(name, "lite.proflite"))[0]);
  for (const change of [{ hashes: columns.hashes.subarray(1) }, { nameBytes: columns.nameBytes.subarray(1) }]) {
    const correlate = Object.assign(() => [], { columns: () => ({ ...columns, ...change }) });
    expect(() => merged(name, correlate)).toThrow(RangeError);
  }
});
