import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const inFixtures = { cwd: fixture("sample-format") };
const words = (line) => line.split(" ");
const folder = scratchFolder();
const out = join(folder, "out");

function saved(name, content) {
  writeFileSync(join(folder, name), content, "latin1");
  return join(folder, name);
}

const odd = saved("odd", "k\xb2:9:1\n 1: 5 k\xb3:2\n 1.257: 1\n 1.1: 2\n 3: :4\n  2: 4\n");
const other = saved(
  "other",
  "main:9:0\n 1: 40\n 2: 0\n 3: 7\n 9: new:3\n  1: 3\n !CFGChecksum: 1\nnew:2:0\n 1: 99\n !CFGChecksum: 1\n",
);

describe.skipIf(lacks("llvm-profdata-22"))("beside llvm-profdata", () => {
  test.each([
    "merge --text --sample-merge-cold-context --sample-trim-cold-context --profile-summary-cold-count=60 --sample-frame-depth-for-cold-context=2 contexts.extbinary",
    "merge --text --sample-trim-cold-context --profile-summary-cutoff-cold=500000 --convert-sample-profile-layout=nest --generate-merged-base-profiles contexts.proftext",
    "merge --text --convert-sample-profile-layout=flat --output-size-limit=900 flat.proftext",
    "merge --split-layout --extbinary-write-vtable-type-prof vtables.proftext lines.binary",
    `merge --profile-isfs --fs-discriminator-pass=Base ${odd}`,
    `show --profile-isfs --fs-discriminator-pass=Base ${odd}`,
    "show vtables-split.extbinary",
    "show --show-sec-info-only vtables-split.extbinary",
    "overlap flat.proftext nested.extbinary --function=main",
    "overlap nested.proftext flat.proftext --profile-summary-cutoff-hot=500000",
    `overlap flat.proftext ${other} --similarity-cutoff=900000 --value-cutoff=99`,
    "overlap contexts.proftext contexts.extbinary --profile-summary-hot-count=20",
    `overlap lines.proftext ${saved("zero", "f:1:0\n 1: 0\n")}`,
  ])("%s", (line) => {
    const args = [...words(line.replace(" ", " --sample ")), "-o", out];
    run("llvm-profdata-22", args, inFixtures);
    const expected = readFileSync(out, "latin1");
    profkit(args, inFixtures);
    expect(readFileSync(out, "latin1")).toBe(expected);
  });
});

test("hashed names overlap wholly with the names themselves", () => {
  const { stdout } = profkit(words("overlap --sample --format=json flat.proftext flat-md5.extbinary"), inFixtures);
  expect(JSON.parse(stdout)).toMatchObject({ similarity: 1, functions: { baseOnly: 0, testOnly: 0 } });
});

test("a hashed symbol list stays, unless it is dropped or the release cannot read it", () => {
  const hashed = join(folder, "hashed");
  profkit(
    ["merge", "--sample", `--prof-sym-list=${saved("symbols", "AAAAAAA\n")}`, "lines.proftext", "-o", hashed],
    inFixtures,
  );
  const bytes = readFileSync(hashed);
  const flagsOfSymbolList = 18 + 5 * 32 + 8;
  bytes.writeBigUInt64LE(1n << 32n, flagsOfSymbolList);
  writeFileSync(hashed, bytes);
  const results = ["--extbinary", "--drop-profile-symbol-list", "--llvm=23"].map((flag) => {
    const { stderr } = profkit(["merge", "--sample", flag, hashed, "-o", out]);
    const { symbols } = JSON.parse(profkit(["show", "--sample", "--json", "--show-prof-sym-list", out]).stdout);
    return [symbols, stderr.includes("left out")];
  });
  expect(results).toEqual([
    [[`${0x41414141414141n}`], false],
    [[], false],
    [[], true],
  ]);
});

test("the deepest nesting allowed is shown", () => {
  const levels = Array.from({ length: 1000 }, (_, depth) => `${" ".repeat(depth + 1)}1: g${depth}:1\n`);
  const deep = saved("deep", `f:1:1\n${levels.join("")}`);
  for (const format of ["text", "json"]) {
    profkit(["show", "--sample", `--show-format=${format}`, deep, "-o", out]);
    expect(readFileSync(out).includes("g999")).toBe(true);
  }
});

test.each([
  [
    "merge --sample-trim-cold-context flat.proftext",
    0,
    /--sample-trim-cold-context has no effect on a profile without/,
  ],
  ["merge --fs-discriminator-pass=Base flat.proftext", 0, /--fs-discriminator-pass has no effect/],
  ["merge --profile-summary-cutoff-hot=900000 flat.proftext", 0, /--profile-summary-cutoff-hot has no effect/],
  ["merge --output-size-limit=900 flat.proftext", 0, /leaves out \d+ of \d+ entries/],
  [
    "merge --sample-trim-cold-context --profile-summary-cold-count=999999 contexts.proftext",
    1,
    /every context is cold/,
  ],
  ["merge --split-layout --binary lines.proftext", 1, /--split-layout needs/],
  ["merge --llvm=19 vtables.proftext", 1, /vtable counts are written for LLVM 22/],
  ["overlap flat.proftext contexts.proftext", 1, /only the test profile is context-sensitive/],
])("%s says what it does not do", (line, status, message) => {
  const args = [...words(line.replace(" ", " --sample ")), "-o", out];
  expect(attempt(args, inFixtures)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
