import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { U64_MAX } from "@profkit/primitives";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { defaultIndexedVersion, diffProfiles, writeIndexedProfile } from "../src/index.js";
import { fixture, merged, runsOf, text, warned } from "./profiles.js";

// A digest with its top four bits clear, as one in 16 of an older clang's is, and one without.
const GUESSED = text("f 0x0abcdef012345600 1 5");
const OLDER = text("g 0xfabcdef012345600 1 5");

describe("the evidence for clang 22", () => {
  test("a guess is said to be one, unless the release is named", () => {
    expect(warned(writeIndexedProfile, merged([GUESSED])).messages).toContain("version 13 is written");
    expect(warned(writeIndexedProfile, merged([GUESSED]), { llvmRelease: 19 }).messages).toBe("");
  });

  test("a guess yields to a long hash in another input, and to an earlier output for an older release", () => {
    const earlier = writeIndexedProfile(merged([GUESSED]), { llvmRelease: 19 });
    expect(defaultIndexedVersion(merged([GUESSED, OLDER]))).toBe(7);
    expect(defaultIndexedVersion(merged([GUESSED, earlier]))).toBe(12);
  });

  test.each(["llvm22-frontend", "llvm22-mcdc", "llvm22-temporal", "llvm19-frontend", "llvm23-frontend"])(
    "adding a run of %s to our own output says nothing of the oldest toolchain",
    (name) => {
      const [first, second] = runsOf(name);
      const profile = merged([writeIndexedProfile(merged([first])), second]);
      expect(warned(writeIndexedProfile, profile).messages).not.toContain("oldest toolchain");
    },
  );

  test("a real mix of releases is still mentioned", () => {
    const profile = merged([fixture("llvm19-frontend/a.profraw"), fixture("llvm22-frontend/merged.profdata")]);
    expect(warned(writeIndexedProfile, profile).messages).toContain("oldest toolchain");
  });
});

test.skipIf(lacks("llvm-profdata-14"))("saturated counters are in the summary as release 14 has them", () => {
  const source = text(`a 1 3 ${U64_MAX} 5 ${U64_MAX} b 1 1 3`);
  const [input, output] = ["input", "output"].map((name) => join(scratchFolder(), name));
  writeFileSync(input, source);
  run("llvm-profdata-14", ["merge", input, "-o", output]);
  const ours = writeIndexedProfile(merged([source], { llvmRelease: 14 }), { llvmRelease: 14 });
  const summaryOf = (file) => [...file.subarray(40, 40 + 8 * (8 + 3 * 16))];
  expect(summaryOf(ours)).toEqual(summaryOf(readFileSync(output)));
});

test("an empty profile is of no kind, so it can be compared with any", () => {
  const { changes } = diffProfiles(merged([]), merged([text(":ir f 1 1 5")]));
  expect(changes).toMatchObject([{ subject: "f", status: "added" }]);
});
