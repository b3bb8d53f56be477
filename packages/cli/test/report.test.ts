import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync, inflateSync } from "node:zlib";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const COUNTERS = fixture("instrprof-format", "llvm22-ir/a.profraw");
const HEAP_BINARY = fixture("memprof-format", "llvm22/app");
const HEAP = [fixture("memprof-format", "llvm22/app.memprofraw"), "--profiled-binary", HEAP_BINARY];

function dataOf(html) {
  return JSON.parse(inflateSync(Buffer.from(/<script id="data"[^>]*>([^<]*)/.exec(html)[1], "base64")).toString());
}

const report = (args, options = {}) => dataOf(profkit(["report", ...args], options).stdout);

describe("report", () => {
  test("writes a file, with the totals that show prints", () => {
    const output = join(scratchFolder(), "page.html");
    expect(profkit(["report", COUNTERS, "-o", output])).toMatchObject({ stdout: "", stderr: "" });
    const { title, content } = dataOf(readFileSync(output, "utf8"));
    expect(title).toBe("a.profraw");
    expect(profkit(["show", COUNTERS]).stdout).toContain(`Total functions: ${content.functionCount}\n`);
    expect(profkit(["show", "--detailed-summary", COUNTERS]).stdout).toContain(`Total count: ${content.total}\n`);
  });

  test("correlates a counter-only profile", () => {
    const file = (name) => fixture("instrprof-correlate", `llvm22-debug-info/${name}`);
    expect(attempt(["report", file("lite.proflite")])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--debug-info"),
    });
    expect(report([file("lite.proflite"), "--debug-info", file("prog")]).content.total).toBe(
      report([file("plain.profraw")]).content.total,
    );
  });

  test("knows a compressed sample profile on standard input, and demangles C++ and Rust", () => {
    const text = "_ZN3app4workEi:5:1\r\n 1: 5\r\n_RNvCs1234_4shop4sell:2:1\r\n 1: 2\r\n";
    const { title, names, content } = report(["-", "--title", "nightly"], { input: gzipSync(text) });
    expect([title, content.kind]).toEqual(["nightly", "samples"]);
    expect(names.demangled.toSorted()).toEqual(["app::work(int)", "shop::sell"]);
  });

  test("symbolizes a heap profile, and says on the page what is missing", () => {
    const { names, notes, content } = report([
      ...HEAP,
      "--cold-lifetime",
      "0.01",
      "--cold-density",
      "1000",
      "--debug-file-directory",
      scratchFolder(),
    ]);
    expect(names.demangled).toContain("jar(unsigned int)");
    expect(content.contexts.some(({ verdict }) => verdict === "cold")).toBe(true);
    expect(notes.at(-1)).toContain("0.01 s or more and under 1000 accesses");
    expect(notes[0]).toMatch(/^71.0 KiB of 81.3 KiB .* no source line is known.* libstdc\+\+/);
    expect(report([fixture("memprof-format", "llvm22/v4.profdata")]).notes[0]).toContain("--profiled-binary");
  });

  test("shows either half of a file with counters and heap data", () => {
    const both = join(scratchFolder(), "both.profdata");
    profkit(["merge", COUNTERS, ...HEAP, "-o", both]);
    expect(report([both])).toMatchObject({
      content: { kind: "instrumentation" },
      notes: [expect.stringContaining("--memory")],
    });
    expect(report([both, "--memory"]).content.kind).toBe("heap");
  });

  test.skipIf(lacks("clang-22"))("shows a binary's probes", () => {
    const object = join(scratchFolder(), "f.o");
    run("clang-22", ["-fpseudo-probe-for-profiling", "-x", "c++", "-c", "-o", object, "-"], { input: "void f() {}" });
    expect(report([object])).toMatchObject({
      names: { demangled: ["f()"] },
      content: { kind: "probes", probeCount: 1 },
    });
  });

  test.skipIf(lacks("clang-22", "llvm-objcopy-22"))("takes a stripped binary's debug file under either name", () => {
    const [app, stripped, other] = ["app", "stripped", "other"].map((name) => join(scratchFolder(), name));
    const flags = ["-g", "-O2", "-fpseudo-probe-for-profiling", "-Wl,--build-id", "-x", "c", "-"];
    run("clang-22", [...flags, "-o", app], { input: "int main() { return 0; }" });
    run("clang-22", [...flags, "-o", other], { input: "int main() { return 1; }" });
    run("llvm-objcopy-22", ["--strip-all", "--keep-section=.pseudo_probe*", "--wildcard", app, stripped]);
    for (const option of ["--debug-binary", "--symbols"]) {
      expect(report([stripped, option, app]).content).toEqual(report([app]).content);
      expect(attempt(["report", stripped, option, other]).stderr).toContain("build id");
    }
  });

  test("compares two profiles as diff does", () => {
    const newer = fixture("instrprof-format", "llvm22-ir/b.profraw");
    const { title, content } = report([COUNTERS, newer]);
    const { similarity, changes } = JSON.parse(profkit(["diff", COUNTERS, newer, "--format=json"]).stdout);
    expect([title, content.similarity, content.graph]).toEqual(["a.profraw → b.profraw", similarity, undefined]);
    expect(content.movers.map(({ status }) => status)).toEqual(changes.map(({ status }) => status));
    expect(changes).not.toEqual([]);
  });

  test("draws two sample profiles in one graph", () => {
    const older = join(scratchFolder(), "old.txt");
    writeFileSync(older, "main:5:1\n 1: 5\n");
    const { content } = report([older, "-"], { input: "main:7:1\n 1: 7\n" });
    expect(content.graph.ends).toEqual([{ stack: 0, older: [5], newer: [7] }]);
  });

  test("finds no growth between a heap profile and itself", () => {
    const { totals } = JSON.parse(profkit(["heap", "top", ...HEAP, "--format=json"]).stdout);
    const { movers, measures } = report([HEAP[0], ...HEAP]).content;
    expect([movers, measures[0]]).toEqual([[], { unit: "bytes", older: +totals.bytes, newer: +totals.bytes }]);
  });

  test.each([
    [[COUNTERS, "--cold-lifetime", "1"], 2, "--cold-lifetime does not apply to instrumentation profiles"],
    [[...HEAP, "--showcs"], 2, "--showcs does not apply to heap profiles"],
    [[HEAP_BINARY], 1, "without pseudo probes"],
    [[COUNTERS, "--symbols", COUNTERS], 2, "--symbols does not apply to instrumentation profiles"],
    [[COUNTERS, HEAP[0]], 1, "is an instrumentation profile, and"],
    [[import.meta.filename], 1, "not a profile or a binary"],
    [["/dev/null"], 1, "the file is empty"],
  ])("refuses case %#, and writes nothing", (args, status, message) => {
    const output = join(scratchFolder(), "page.html");
    expect(attempt(["report", ...args, "-o", output])).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
    expect(existsSync(output)).toBe(false);
  });
});

describe("heap export", () => {
  const totals = () => JSON.parse(profkit(["heap", "top", ...HEAP, "--format=json"]).stdout).totals;

  test.each([
    ["bytes", "bytes"],
    ["count", "allocations"],
  ])("folds stacks whose %s add up to heap top's", (by, total) => {
    const lines = profkit(["heap", "export", ...HEAP, "--format=folded", "--by", by])
      .stdout.trimEnd()
      .split("\n");
    expect(lines.some((line) => /(^|;)main;.*jar\(unsigned int\) \d+$/.test(line))).toBe(true);
    expect(String(lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0))).toBe(totals()[total]);
  });

  test.skipIf(lacks("go"))("writes what pprof reads, with files and lines", () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "heap.pb.gz"), profkit(["heap", "export", ...HEAP]).bytes);
    const options = { cwd: folder, env: { ...process.env, PPROF_TMPDIR: folder } };
    const top = run("go", ["tool", "pprof", "-top", "-lines", "-unit=B", "heap.pb.gz"], options);
    expect(top).toContain(`of ${totals().bytes}B total`);
    expect(top).toMatch(/jar\(unsigned int\) \S*pantry\.cpp:\d+/);
  });
});
