import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { attempt, fixture, PROFKIT, profkit } from "@profkit/testing/cli";
import { A, counters, folderWith } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const correlated = (path) => fixture("instrprof-correlate", path);
const heap = (path) => fixture("memprof-format", path);
const samples = (path) => fixture("sample-profile", path);
const fileWith = (content) => join(folderWith({ "misleading.txt": content }), "misleading.txt");

function inspect(path) {
  const { status, stdout } = attempt(["inspect", "--format=json", path]);
  const [found] = JSON.parse(stdout);
  expect(status).toBe(found.damage ? 1 : 0);
  return found;
}

const next = (text) => ({ command: expect.stringContaining(text) });

describe("sound files", () => {
  test("only llvm-profdata is said to read a raw file", () => {
    const textFor = (path) => attempt(["inspect", counters(path)]).stdout;
    expect(textFor("llvm16-ir/a.profraw")).toMatch(/Read by +llvm-profdata 14 to 17, and profkit/);
    expect(textFor("llvm19-ir/merged.profdata")).toMatch(/Read by +LLVM 19 and later, and profkit/);
  });

  test.each([
    [
      "llvm13-m32/a.profraw",
      { version: 7, readers: { oldest: 13, newest: 13 }, contents: { target: "32-bit, little-endian" } },
    ],
    ["llvm16-ir/a.profraw", { format: "raw", version: 8, writers: { oldest: 14, newest: 17 }, next: next("merge") }],
    ["llvm19-ir/merged.profdata", { version: 12, writers: { oldest: 19, newest: 21 }, readers: { oldest: 19 } }],
    ["llvm14-ir/merged.profdata", { version: 7, writers: { newest: 14 }, next: next("report") }],
    ["llvm22-entry-first/merged.proftext", { format: "text", flags: ["entry-first", "ir"] }],
    ["llvm22-shared/a.profraw", { contents: { modules: 2 }, buildIds: { length: 2 } }],
    ["llvm22-continuous/a.profraw", { warnings: [expect.stringContaining("no value profiles")] }],
  ])("%s", (path, expected) => {
    expect(inspect(counters(path))).toMatchObject({ kind: "instrumentation", ...expected });
  });

  test.each([
    [
      "a counter-only profile",
      correlated("llvm22-debug-info/lite.proflite"),
      { flags: ["ir", "counter-only"], next: next("--debug-info BINARY") },
    ],
    [
      "debug-info correlation",
      correlated("llvm22-debug-info/prog"),
      { kind: "binary", contents: { functions: 4, counterBytes: 80 }, next: next("--debug-info") },
    ],
    [
      "binary correlation",
      correlated("llvm19-binary/prog"),
      { flags: ["counters", "binary-correlation"], next: next("--binary-file") },
    ],
    ["no build id", correlated("llvm22-debug-info-no-id/prog"), { warnings: [expect.stringContaining("no build id")] }],
    [
      "a Mach-O program",
      correlated("macho/prog"),
      { format: "macho", contents: { debugInfo: expect.stringContaining(".dSYM") } },
    ],
    ["a dSYM", correlated("macho/prog.dSYM"), { format: "macho", contents: { functions: 4 } }],
    ["a heap binary", heap("llvm22/app"), { flags: ["heap-profiling"], next: next("heap top") }],
    [
      "a raw heap profile",
      heap("llvm16/app.memprofraw"),
      { kind: "heap", version: 2, readers: { oldest: 16, newest: 16 } },
    ],
    [
      "an indexed one",
      heap("llvm22/v3.profdata"),
      { version: 3, readers: { oldest: 22 }, contents: { contexts: 9, allocations: "108" } },
    ],
    ["its YAML", heap("llvm22/v4.yaml"), { kind: "heap", format: "yaml", contents: { contexts: 9 } }],
    [
      "probe samples",
      samples("contexts.extbinary"),
      { kind: "sample", contents: { totalCount: "760" }, next: next("check") },
    ],
    ["line samples", samples("lines.binary"), { kind: "sample", format: "binary", flags: [] }],
    ["a probe binary", samples("tally"), { contents: { probes: 82 }, next: next("probes stats") }],
    ["a perf script", samples("branches.perfscript"), { kind: "perf", next: next("probes profile") }],
    ["perf's data", fileWith("PERFILE2\0\0"), { kind: "perf", next: next("perf script") }],
    ["a folder", counters("llvm22-ir"), { kind: "folder", next: next("merge") }],
    ["gzip", fileWith(gzipSync(readFileSync(A))), { format: "raw", contents: { totalCount: "445" } }],
  ])("%s", (_, path, expected) => {
    const found = inspect(path);
    expect(found).toMatchObject(expected);
    expect(found.damage).toBeUndefined();
  });

  test("a profile and its binary show one build id", () => {
    const [profile, binary] = ["lite.proflite", "prog"].map((name) => inspect(correlated(`llvm22-debug-info/${name}`)));
    expect(profile.buildIds).toEqual([expect.stringMatching(/^[0-9a-f]{40}$/)]);
    expect(binary.buildIds).toEqual(profile.buildIds);
  });

  test("a file with counters and heap data shows both", () => {
    const both = fileWith(profkit(["merge", A, heap("llvm22/v3.profdata")]).bytes);
    expect(inspect(both)).toMatchObject({ flags: ["ir", "heap"], contents: { functions: 10, contexts: 9 } });
  });
});

describe("damage", () => {
  const cut = (path, byteLength) => fileWith(readFileSync(path).subarray(0, byteLength));

  test.each([
    ["raw", cut(A, 300), { version: 10, writers: { oldest: 19 }, next: next("--max-skipped") }],
    ["indexed", cut(counters("llvm22-ir/merged.profdata"), 900), { format: "indexed", version: 13 }],
    ["raw heap", cut(heap("llvm22/app.memprofraw"), 99), { kind: "heap", version: 5 }],
    ["indexed heap", cut(heap("llvm22/v4.profdata"), 500), { kind: "heap" }],
    ["sample", cut(samples("flat.extbinary"), 400), { kind: "sample", format: "extbinary" }],
    ["ELF", cut(samples("tally"), 4000), { kind: "binary" }],
    ["empty", fileWith(""), { kind: "empty" }],
  ])("a cut %s file is still identified", (_, path, expected) => {
    expect(inspect(path)).toMatchObject({ ...expected, damage: { code: "truncated" } });
  });

  test("a newer version is named, with no releases", () => {
    const found = inspect(fileWith(readFileSync(A).fill(99, 8, 9)));
    expect(found).toMatchObject({ version: 99, damage: { code: "unsupported-version" } });
    expect([found.writers, found.readers, found.next]).toEqual([undefined, undefined, undefined]);
  });

  test("one bad file does not hide the others", () => {
    const { status, stdout, stderr } = attempt(["inspect", "absent", fileWith("prose\n"), A]);
    expect([status, stderr]).toEqual([1, "error: absent: no such file or directory\n"]);
    expect(stdout).toMatch(/not a profile or a binary\n\n.*raw instrumentation profile, version 10\n/);
  });
});

test.each(["it's $(touch x) é.profraw", "-dash", "@at", "bell\x07\x1b[2J'\\\u202e"])(
  "the last line is a command that runs on %j",
  (name) => {
    const cwd = folderWith({ [name]: readFileSync(A) });
    const { stdout } = profkit(["inspect", ...(name[0] === "@" ? [`./${name}`] : ["--", name])], { cwd });
    expect(stdout).not.toContain("\x1b");
    const env = { NODE: process.execPath, PROFKIT };
    execFileSync(
      "/bin/bash",
      ["--norc", "-c", `profkit() { "$NODE" "$PROFKIT" "$@"; }; ${stdout.trim().split("\n").at(-1)}`],
      {
        cwd,
        env,
      },
    );
    expect(inspect(join(cwd, "merged.profdata")).contents.totalCount).toBe("445");
  },
);
