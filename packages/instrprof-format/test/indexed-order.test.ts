import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeText, equalBytes } from "@profkit/primitives";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { ProfileMerger, readProfile, streamIndexedProfile, writeIndexedProfile } from "../src/index.js";
import { CASES, runsOf, textOf } from "./profiles.js";

/** Names with long shared prefixes, in no order. Some have several records. */
function profileText(nameCount) {
  const records = Array.from({ length: nameCount }, (_, index) => {
    const name = `_ZN${"7testing".repeat(index % 13)}${(index * 7919) % nameCount}`;
    const hashes = Array.from({ length: index % 50 === 3 ? 1 + (index % 3) : 1 }, (_, copy) => 977 * copy + index);
    return hashes
      .map((hash) => `${name}\n${hash}\n${1 + (index % 4)}\n${`${index}\n`.repeat(1 + (index % 4))}\n`)
      .join("");
  });
  return `:ir\n${records.join("")}`;
}

function mergerOf(...inputs) {
  const merger = new ProfileMerger();
  for (const input of inputs) merger.add(input);
  return merger;
}

function piecesOf(profile, options) {
  const pieces = [];
  streamIndexedProfile(profile, options)((piece) => pieces.push(piece.slice()));
  return pieces;
}

// LLVM's table shrinks below 24 names, and doubles at 48, 96 and so on.
test.skipIf(lacks("llvm-profdata-22")).each([1, 2, 3, 23, 24, 47, 48, 49, 95, 96, 97, 1535, 1536, 12_000])(
  "a file of %d names equals llvm-profdata's",
  (nameCount) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "in"), profileText(nameCount));
    run("llvm-profdata-22", ["merge", "in", "-o", "out"], { cwd });
    const ours = Buffer.concat(piecesOf(mergerOf(encodeText(profileText(nameCount))).view(), { llvmRelease: 22 }));
    expect(equalBytes(ours, readFileSync(join(cwd, "out")))).toBe(true);
  },
);

test.each([7, 11, 14])(
  "a large file of version %d reads back whole, with one record to a name or several",
  (version) => {
    const profile = mergerOf(encodeText(profileText(12_000))).finish();
    expect(textOf(readProfile(writeIndexedProfile(profile, { version }))) === textOf(profile)).toBe(true);
  },
);

describe("a merger's view", () => {
  test.each(CASES)("of %s streams the file that its copy writes", (name) => {
    const merger = mergerOf(...runsOf(name));
    for (const version of [7, 12, 14]) {
      const whole = writeIndexedProfile(merger.finish(), { version });
      expect(equalBytes(Buffer.concat(piecesOf(merger.view(), { version })), whole)).toBe(true);
    }
  });

  test("comes in pieces, and is still whole after writing has made the memory grow", () => {
    const merger = mergerOf(encodeText(profileText(30_000)));
    const expected = textOf(merger.finish());
    const view = merger.view();
    const pieces = piecesOf(view);
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(Buffer.concat(pieces).length / 3);
    expect(textOf(view) === expected).toBe(true);
  });

  test("is refused once more has been added", () => {
    const [first, second] = runsOf("llvm22-ir");
    const merger = mergerOf(first);
    const view = merger.view();
    const stream = streamIndexedProfile(view);
    merger.add(second);
    expect(() => textOf(view)).toThrow("holds only until");
    expect(() => stream(() => {})).toThrow("holds only until");
  });
});
