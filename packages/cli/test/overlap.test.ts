import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { folderWith } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const counters = (path) => fixture("instrprof-format", path);
const folder = scratchFolder();

function textProfile(name, ...records) {
  const path = join(folder, name);
  writeFileSync(path, `:ir\n${records.map((record) => record.replaceAll(" ", "\n")).join("\n\n")}\n`);
  return path;
}

const BASE = textProfile(
  "base",
  "same 1 2 30 10 2 0 1 2 a:7 b:3 1 1 2 8:5 16:1",
  "rehashed 2 1 20",
  "reshaped 3 2 5 5",
  "resited 4 1 9 1 0 1 1 a:2",
  "idle 5 1 4",
  "gone 6 1 17",
);
const TEST = textProfile(
  "test",
  "same 1 2 10 25 2 0 1 2 b:9 c:1 1 1 1 16:4",
  "rehashed 9 1 7 1 0 1 1 a:3",
  "reshaped 3 3 1 2 3",
  "resited 4 1 2",
  "idle 8 1 0",
  "fresh 7 1 11 1 1 1 1 4:6",
);
const ZERO = textProfile("zero", "same 1 2 0 0");

describe.skipIf(lacks("llvm-profdata-22"))("overlap prints what llvm-profdata does", () => {
  const runs = (name) => [counters(`${name}/a.profraw`), counters(`${name}/b.profraw`), "--value-cutoff=0"];
  test.each([
    ["every kind of mismatch", [BASE, TEST]],
    ["the other way round", [TEST, BASE, "-value-cutoff", "0"]],
    ["a name filter", [BASE, TEST, "--function=am", "--instr"]],
    ["a cutoff that is met exactly", [BASE, TEST, "--value-cutoff=25"]],
    ["a cutoff that is missed", [BASE, TEST, "--value-cutoff=26"]],
    ["context-sensitive runs", [...runs("llvm22-cs"), "--cs"]],
    ["indexed files of two releases", [counters("llvm14-ir/merged.profdata"), counters("llvm22-ir/merged.profdata")]],
    ...["ir", "frontend", "vtable", "block-coverage", "temporal"].map((name) => [name, runs(`llvm22-${name}`)]),
  ])("%s", (_, args) => {
    expect(profkit(["overlap", ...args]).stdout).toBe(run("llvm-profdata-22", ["overlap", ...args]));
  });
});

describe("overlap", () => {
  test("writes JSON to a file", () => {
    const output = join(folder, "out.json");
    profkit(["overlap", BASE, TEST, "--json", "--function=same", "-o", output]);
    expect(JSON.parse(readFileSync(output, "utf8"))).toMatchObject({
      matchedFunctions: 2,
      mismatchedFunctions: 3,
      testOnlyFunctions: 1,
      counters: { overlap: expect.closeTo(10 / 61 + 0.1), testOnly: 11 / 61, baseTotal: "100", testTotal: "61" },
      functions: [{ name: "same", hash: "1", callSites: { overlap: 0.3 } }],
    });
  });

  test("keeps plain and context-sensitive records apart", () => {
    const both = textProfile("both", "f 1 1 10", `f ${2n ** 60n + 1n} 1 50`);
    expect(profkit(["overlap", both, both]).stdout).toContain("Edge profile overlap: 100.000%");
    expect(profkit(["overlap", both, both, "--cs"]).stdout).toContain("base count sum: 50\n");
  });

  test("names the profile that has no counts", () => {
    const line = (path) => `Sum of edge counts for profile ${path} is 0.\n`;
    expect(profkit(["overlap", ZERO, TEST]).stdout).toBe(line(ZERO));
    expect(profkit(["overlap", BASE, ZERO]).stdout).toBe(line(ZERO));
    expect(profkit(["overlap", BASE, TEST, "--cs"]).stdout).toBe(line(BASE));
  });

  test("pairs unknown call targets by rank", () => {
    const [raw, sorted] = [counters("llvm22-shared/a.profraw"), join(folder, "sorted")];
    profkit(["merge", raw, "-o", sorted]);
    expect(profkit(["overlap", raw, sorted]).stdout).toContain("IndirectCall profile overlap: 100.000%");
  });

  test("takes a mark of hot for no count", () => {
    const marked = textProfile("marked", "f 1 1 10", `g 2 2 ${2n ** 64n - 1n} 0`);
    expect(profkit(["overlap", marked, marked]).stdout).toContain("base count sum: 10\n");
  });

  test("reads a counter-only profile with its binary", () => {
    const file = (name) => fixture("instrprof-correlate", `llvm22-debug-info/${name}`);
    const args = ["overlap", file("lite.proflite"), file("plain.profraw")];
    expect(profkit([...args, "--debug-info", file("prog")]).stdout).toContain("Edge profile overlap: 100.000%");
    expect(attempt(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("--debug-info") });
  });

  test("warns of unlike kinds", () => {
    expect(profkit(["overlap", BASE, counters("llvm22-frontend/a.profraw")]).stderr).toContain("unlike kinds");
  });

  test.each([
    [["--sample", BASE, TEST], "not a sample profile"],
    [["-similarity-cutoff=5", BASE, TEST], "--similarity-cutoff needs --sample"],
    [[BASE, fixture("sample-profile", "flat.proftext")], "`profkit diff` compares profiles of every kind"],
    [[BASE, fixture("memprof-format", "llvm22/v3.profdata")], "`profkit diff` compares profiles of every kind"],
    [["-", "-"], "only one profile"],
    [[BASE], "missing required argument"],
  ])("refuses %j", (args, message) => {
    expect(attempt(["overlap", ...args])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

test("a function that either profile repeats is added up first", () => {
  const cwd = folderWith({ both: "f\n1\n1\n10\ng\n1\n1\n10\n", twice: "f\n1\n1\n10\nf\n1\n1\n10\n" });
  const overlapOf = (...paths) => JSON.parse(profkit(["overlap", "--json", ...paths], { cwd }).stdout).counters.overlap;
  expect([overlapOf("both", "twice"), overlapOf("twice", "both")]).toEqual([0.5, 0.5]);
});
