import { join } from "node:path";
import { lacks, run } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { A, B, counters, folderWith } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const fileWith = (content) => join(folderWith({ file: content }), "file");
const profileOf = (...records) =>
  fileWith(`:ir\n${records.map((record) => record.replaceAll(" ", "\n")).join("\n\n")}\n`);
const diff = (...args) => JSON.parse(profkit(["diff", "--format=json", ...args]).stdout);
const statuses = ({ changes }) => changes.map(({ name, status }) => `${name} ${status}`);

const OLD = profileOf("steady 1 1 10", "rising 1 2 5 5", "falling 1 1 40", "edited 1 1 25", "dropped 1 1 15");
const NEW = profileOf("steady 1 1 20", "rising 1 2 4 80", "falling 1 1 60", "edited 2 1 34", "_Z5freshi 1 1 2");

describe("instrumentation profiles", () => {
  test("changes are ranked by the share at stake", () => {
    const result = diff(OLD, NEW);
    expect(statuses(result)).toEqual([
      "rising hotter",
      "edited changed",
      "dropped gone",
      "falling colder",
      "_Z5freshi added",
    ]);
    expect(result).toMatchObject({ oldTotal: "100", newTotal: "200", totalRatio: 2, unchanged: 1 });
    expect(result.similarity).toBeCloseTo(0.1 + (0.02 + 0.05) + 0.3, 12);
    expect(result.changes[0]).toMatchObject({ oldCount: "10", newCount: "84", oldShare: 0.1, newShare: 0.42 });
  });

  test("the text demangles, and cuts each list", () => {
    expect(profkit(["diff", OLD, NEW]).stdout).toMatch(
      /Added: 1 function, 0.0% -> 1.0% .*\n.*\n.* 0 +2 +fresh\(int\)\n/,
    );
    expect(profkit(["diff", A, B, "-n", "2"]).stdout).toContain("5 more; --limit=0 lists all.");
  });

  test("the similarity is the overlap of the counters", () => {
    const [, overlap] = /Edge profile overlap: ([\d.]+)%/.exec(profkit(["overlap", A, B]).stdout);
    expect(100 * diff(A, B).similarity).toBeCloseTo(Number(overlap), 3);
  });

  test("counts beyond 2^53 compare exactly", () => {
    const [older, newer] = [0, 1].map((more) => profileOf(`f 1 1 ${2n ** 55n + BigInt(more)}`, `g 1 1 ${2n ** 55n}`));
    expect(statuses(diff(older, newer)).sort()).toEqual(["f hotter", "g colder"]);
  });

  test("clang 22's shorter hashes are no change", () => {
    const result = diff(counters("llvm19-frontend/a.profraw"), counters("llvm22-frontend/a.profraw"));
    expect(result).toMatchObject({ similarity: 1, changes: [] });
  });

  test("a counter-only profile equals the ordinary one", () => {
    const [lite, plain, prog] = ["lite.proflite", "plain.profraw", "prog"].map((name) =>
      fixture("instrprof-correlate", `llvm22-debug-info/${name}`),
    );
    expect(diff(lite, plain, "--debug-info", prog)).toMatchObject({ similarity: 1, totalRatio: 1 });
  });

  test("terminal escapes in a name stay text", () => {
    const { stdout } = profkit(["diff", OLD, profileOf("\x1b[2Jevil 1 1 5")]);
    expect(stdout).toContain("\\x1b[2Jevil");
    expect(stdout).not.toContain("\x1b");
  });
});

describe("gates", () => {
  const sixfold = fileWith(profkit(["merge", `--weighted-input=6,${A}`]).bytes);

  test("a sixth of the usual counts fails the total, though not the similarity", () => {
    expect(attempt(["diff", sixfold, A, "--min-similarity", "100%"]).status).toBe(0);
    expect(attempt(["diff", sixfold, A, "--min-total-ratio", "0.5"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("0.167 times the old"),
    });
    expect(attempt(["diff", sixfold, A, "--min-total-ratio", "16%"]).status).toBe(0);
  });

  test.each([
    ["0.48", 1],
    ["48", 1],
    ["48%", 1],
    ["0.46", 0],
    ["46", 0],
    ["0.9%", 0],
    ["101", 2],
    ["much", 2],
  ])("--min-similarity %s exits with %i at 47%%", (least, status) => {
    expect(attempt(["diff", OLD, NEW, "--min-similarity", least]).status).toBe(status);
  });

  test("a profile with no counts passes no gate", () => {
    const idle = profileOf("steady 1 1 0");
    expect(attempt(["diff", idle, idle, "--min-similarity", "1%"]).status).toBe(1);
    expect(attempt(["diff", idle, OLD, "--min-total-ratio", "0.5"]).stderr).toContain("has no counts");
  });
});

describe("heap profiles", () => {
  const heap = (name) => fixture("memprof-format", `llvm22/${name}`);
  const binary = ["--profiled-binary", heap("app")];

  test("the raw, indexed and YAML forms of one run are alike", () => {
    expect(diff(heap("app.memprofraw"), heap("v3.profdata"), ...binary)).toMatchObject({ similarity: 1, changes: [] });
    expect(diff(heap("v4.yaml"), heap("v2.profdata"), "--group=context")).toMatchObject({
      similarity: 1,
      changes: [],
    });
  });

  test("a function that neither profile names does not stop the standard library from being skipped", () => {
    const frame = (name) => `{ Function: ${name}, LineOffset: 1, Column: 1, IsInlineFrame: false }`;
    const yaml = (callee) =>
      fileWith(`---\nHeapProfileRecords:\n  - GUID: ${callee}\n    AllocSites:
      - Callstack: [${[callee, "main", "0x1234"].map(frame)}]
        MemInfoBlock: { TotalSize: 8, AllocCount: 1 }\n`);
    expect(diff(yaml("_ZSt3onev"), yaml("_ZSt3twov"))).toMatchObject({ similarity: 1, changes: [] });
  });

  test("sites are compared by bytes or by count", () => {
    const site = (line, bytes, count) =>
      `      - Callstack: [{ Function: main, LineOffset: ${line}, Column: ${line}, IsInlineFrame: false }]\n` +
      `        MemInfoBlock: { TotalSize: ${bytes}, AllocCount: ${count} }\n`;
    const yaml = (...sites) => fileWith(`---\nHeapProfileRecords:\n  - GUID: main\n    AllocSites:\n${sites.join("")}`);
    const pair = [yaml(site(1, 90, 1), site(2, 10, 1)), yaml(site(1, 60, 6), site(3, 140, 2))];
    const summary = ({ changes }) => changes.map(({ place, status }) => `${place} ${status}`);
    expect(summary(diff(...pair))).toEqual(["+3:3 added", "+1:1 colder", "+2:2 gone"]);
    expect(summary(diff(...pair, "--by=count"))).toEqual(["+2:2 gone", "+3:3 added", "+1:1 hotter"]);
  });
});

describe("sample profiles", () => {
  const samples = (name) => fixture("sample-profile", name);

  test("inlined samples count for their own function, and a new checksum is a change", () => {
    const older = fileWith("main:30:0\n 1: 10\n 2: leaf:20\n  1: 20\n  !CFGChecksum: 7\n !CFGChecksum: 5\n");
    const newer = fileWith("main:10:0\n 1: 10\n !CFGChecksum: 6\nleaf:20:0\n 1: 20\n !CFGChecksum: 7\n");
    expect(statuses(diff(older, newer))).toEqual(["main changed"]);
    expect(diff(older, newer).similarity).toBeCloseTo(2 / 3, 12);
  });

  test("hashed names match plain ones, and take their names", () => {
    expect(diff(samples("flat.proftext"), samples("flat-md5.extbinary"))).toMatchObject({ similarity: 1, changes: [] });
    expect(statuses(diff(samples("contexts.proftext"), samples("flat-md5.extbinary")))).toContain("twice colder");
  });

  test.skipIf(lacks("llvm-profdata-22"))("contexts that LLVM has flattened are no change", () => {
    const [contexts, flat] = [samples("contexts.extbinary"), fileWith("")];
    run("llvm-profdata-22", [
      "merge",
      "--sample",
      "--convert-sample-profile-layout=flat",
      contexts,
      "--text",
      "-o",
      flat,
    ]);
    expect(diff(contexts, flat)).toMatchObject({ similarity: 1, totalRatio: 1 });
  });
});

test.each([
  [[A, counters("llvm22-frontend/a.profraw")], 1, "the old profile is IR, but the new one is front-end"],
  [[A, fixture("sample-profile", "flat.proftext")], 1, "is a sample profile"],
  [["flat", "lines"].map((name) => fixture("sample-profile", `${name}.proftext`)), 1, "counts probes"],
  [[A, fixture("sample-profile", "tally")], 1, "profkit check"],
  [[A, fileWith("")], 1, "the file is empty"],
  [[A, B, "--by=count"], 2, "--by does not apply"],
  [[A, B, "--format=json", "-n", "3"], 2, "--limit does not apply"],
  [[A, B, "--cs"], 2, "needs a context-sensitive profile"],
  [["-", "-"], 2, "standard input"],
])("refusal %#", (args, status, message) => {
  expect(attempt(["diff", ...args])).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("a lost context-sensitive run does not pass in silence", () => {
  const { stderr } = profkit(["diff", counters("llvm22-cs/a.profraw"), A, "--json"]);
  expect(stderr).toMatch(/^warning: only .* has context-sensitive records/);
});
