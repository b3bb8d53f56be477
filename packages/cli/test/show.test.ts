import { lacks, run } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { A, counters, folderWith } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const EVERYTHING =
  "--all-functions --counts --ic-targets --memop-sizes --show-vtables --detailed-summary --binary-ids --profile-version --temporal-profile-traces --topn=3";

describe.skipIf(lacks("llvm-profdata-22"))("the text is llvm-profdata-22's", () => {
  function expectSameText(path, options) {
    const args = ["show", path, ...options.split(" ").filter(Boolean)];
    expect(profkit(args).stdout).toBe(run("llvm-profdata-22", args));
  }

  test.each([
    "llvm22-ir/a.profraw",
    "llvm22-ir/merged.proftext",
    "llvm14-ir/merged.profdata",
    "llvm22-frontend/merged.profdata",
    "llvm22-vtable/merged.profdata",
    "llvm22-temporal/a.profraw",
    "llvm22-loop-entries/a.profraw",
    "llvm22-block-coverage/merged.profdata",
    "llvm22-shared/merged.profdata",
  ])("for all of %s", (path) => expectSameText(counters(path), EVERYTHING));

  test.each([
    "",
    "-function=it -counts",
    "-covered",
    "-hot-func-list",
    "-value-cutoff=20 -all-functions -topn=9",
    "-value-cutoff=20 -list-below-cutoff",
    "-detailed-summary -detailed-summary-cutoffs=999999,500000,123456",
    "-text -function=post",
  ])("with %j", (options) => expectSameText(A, options));

  test("for context-sensitive records", () => {
    for (const options of ["-showcs -all-functions", ""])
      expectSameText(counters("llvm22-cs/merged.profdata"), options);
  });

  test("for pseudo counts, and shares that round to even", () => {
    const profile = `:ir\nhot\n1\n1\n${2n ** 64n - 1n}\nf\n1\n1\n800\n1\n1\n1\n2\n8:799\n9:1\n`;
    expectSameText(`${folderWith({ profile })}/profile`, EVERYTHING);
  });
});

test("JSON has every function, with 64-bit values as strings", () => {
  const json = JSON.parse(profkit(["show", "--show-format=json", A]).stdout);
  expect(json).toMatchObject({ format: "raw", version: 10, kind: "IR", summary: { functionCount: 10 } });
  expect(json.functions.find(({ name }) => name === "post")).toMatchObject({
    hash: expect.stringMatching(/^\d+$/),
    counters: ["40"],
    callSites: [[{ name: "credit", count: "25" }, { name: "debit" }, { name: "instrprof/ledger.c;fee" }]],
  });
  expect(JSON.parse(profkit(["show", "--json", "--function=dig", A]).stdout).functions).toHaveLength(1);
});

test("a name's escapes stay text", () => {
  const { stdout } = profkit(["show", "--all-functions", "-"], { input: "\x1b[2Jf\n1\n1\n1\n" });
  expect(stdout).toContain("  \\x1b[2Jf:");
});

test("another kind of profile is answered with the flag to pass", () => {
  const { status, stderr } = attempt(["show", fixture("sample-profile", "flat.proftext")]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("--sample")]);
});

test("a name is printed as its bytes, but for those that a terminal would act on", () => {
  const record = (name) => Buffer.concat([Buffer.from(name, "latin1"), Buffer.from("\n1\n1\n5\n")]);
  const input = Buffer.concat(["caf\xe9", "plain", "a\x1bb"].map(record));
  const listed = profkit(["show", "--all-functions", "-"], { input }).bytes.toString("latin1");
  expect(listed.match(/^ {2}\S+:$/gm)).toEqual(["  caf\xe9:", "  plain:", "  a\\x1bb:"]);
});
