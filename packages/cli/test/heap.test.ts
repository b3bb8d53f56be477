import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listContexts, openIndexedHeapProfile, sumTotals } from "@profkit/memprof-format";
import { scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const PANTRY_BYTES = 10_524n;
const COUNTERS = ":ir\nmain\n1\n1\n42\n";

const heap = (path) => fixture("memprof-format", path);
const rawOf = (folder) => [heap(`${folder}/app.memprofraw`), "--profiled-binary", heap(`${folder}/app`)];
const merged = (...args) => openIndexedHeapProfile(profkit(["merge", ...args]).bytes);
const bytesIn = (reader) => sumTotals(listContexts(reader.readAll())).bytes;
const top = (...args) => JSON.parse(profkit(["heap", "top", "--format=json", ...args]).stdout);

function fileWith(content) {
  const path = join(scratchFolder(), "input");
  writeFileSync(path, content);
  return path;
}

describe("merge", () => {
  test("writes llvm-profdata's file, and says what it could not attribute", () => {
    const { bytes, stderr } = profkit(["merge", ...rawOf("llvm22"), "-memprof-version=4", "-memprof-full-schema"]);
    expect(bytes).toEqual(readFileSync(heap("llvm22/v4-full.profdata")));
    expect(stderr).toMatch(/could not be attributed.*\n.*in 1 allocation: .*build id [\da-f]{40}/);
  });

  test("adds up raw, indexed and YAML inputs of several programs, with weights", () => {
    const inputs = [
      ...rawOf("llvm22"),
      ...rawOf("llvm16"),
      heap("llvm22/v4.yaml"),
      `--weighted-input=3,${heap("llvm22/v2.profdata")}`,
    ];
    expect(bytesIn(merged(...inputs))).toBe(6n * PANTRY_BYTES);
  });

  test.each([
    [rawOf("llvm14"), 8, 0],
    [rawOf("llvm16"), 9, 0],
    [[heap("llvm16/v0.profdata")], 9, 0],
    [[heap("llvm19-histogram/v1.profdata")], 12, 3],
    [[heap("llvm22/v4.yaml")], 12, 3],
    [[heap("annotated/source.yaml")], 12, 4],
    [[...rawOf("llvm22"), "--memprof-version=0"], 9, 0],
    [[...rawOf("llvm22"), "--write-prev-version"], 11, 0],
    [[...rawOf("llvm16"), "--llvm=23"], 14, 3],
  ])("case %# gets a file that its clang reads", (args, containerVersion, version) => {
    expect(merged(...args)).toMatchObject({ containerVersion, version });
  });

  test("counters and heap data share a file, and both accumulate", () => {
    const both = fileWith(profkit(["merge", fileWith(COUNTERS), ...rawOf("llvm22")]).bytes);
    const twice = fileWith(profkit(["merge", both, both]).bytes);
    expect(bytesIn(openIndexedHeapProfile(readFileSync(twice)))).toBe(2n * PANTRY_BYTES);
    expect(profkit(["show", twice]).stdout).toContain("Maximum function count: 84");
    expect(attempt(["merge", "--text", both]).stderr).toContain("cannot hold counters and a heap profile");
  });

  test("an input whose heap data overflows adds no counters either", () => {
    const both = fileWith(profkit(["merge", fileWith(COUNTERS), ...rawOf("llvm22")]).bytes);
    const result = profkit(["merge", both, `--weighted-input=${2 ** 31},${both}`, "--failure-mode=all"]);
    expect(result.stderr).toContain("AllocCount would reach");
    expect(result.bytes).toEqual(profkit(["merge", both]).bytes);
  });

  test("a truncated input can be skipped, and a wrong binary cannot", () => {
    const cut = fileWith(readFileSync(heap("llvm22/second.memprofraw")).subarray(0, 1000));
    expect(bytesIn(merged(...rawOf("llvm22"), cut, "--failure-mode=all"))).toBe(PANTRY_BYTES);
    const output = join(scratchFolder(), "out");
    const wrong = attempt([
      "merge",
      ...rawOf("llvm22"),
      heap("llvm22-shared/app.memprofraw"),
      "--failure-mode=all",
      "-o",
      output,
    ]);
    expect(wrong.stderr).toMatch(/build id [\da-f]{16,}, but .*app has build id [\da-f]{16,}/);
    expect([wrong.status, existsSync(output)]).toEqual([1, false]);
  });

  test("--text writes the YAML that it reads", () => {
    expect(profkit(["merge", "--text", heap("annotated/v4.profdata")]).bytes).toEqual(
      readFileSync(heap("annotated/v4.yaml")),
    );
  });

  test.each([
    [[heap("annotated/v4.profdata"), "--llvm=20"], "cannot hold the callee GUIDs or the data-access profile"],
    [[heap("llvm22/v3.profdata"), "--llvm=16"], "21 fields that the inputs lack"],
    [
      [heap("llvm22/v3.profdata"), ...rawOf("llvm22"), "--memprof-full-schema"],
      "23 fields of the heap profile are left out",
    ],
    [[...rawOf("llvm22"), "--profiled-binary", heap("llvm22-shared/libshelf.so")], "no raw profile lists this binary"],
    [rawOf("llvm22-gmlt"), "-fdebug-info-for-profiling"],
  ])("case %# warns: $1", (args, message) => {
    expect(profkit(["merge", ...args]).stderr).toContain(message);
  });

  test.each([
    [[heap("llvm22/app.memprofraw")], "--profiled-binary"],
    [[...rawOf("llvm22"), "--memprof-version=4", "--llvm=19"], "LLVM 19 does not read MemProf version 4"],
    [[...rawOf("llvm22"), "--memprof-version=1"], "Allowed choices are 0, 2, 3, 4"],
    [[...rawOf("llvm22"), "--function=jar"], "does not apply to heap profiles"],
    [[...rawOf("llvm22"), "--memprof-random-hotness"], "not supported"],
    [[...rawOf("llvm14"), "--llvm=22"], "lacks TotalLifetimeAccessDensity"],
  ])("case %# is refused: $1", (args, message) => {
    expect(attempt(["merge", ...args])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describe("show --memory", () => {
  test.each([
    [rawOf("llvm22-histogram"), "llvm22-histogram/raw.yaml"],
    [[heap("llvm22/v4.profdata")], "llvm22/v4.yaml"],
  ])("case %# prints llvm-profdata's $1", (args, expected) => {
    expect(profkit(["show", "--memory", ...args]).stdout).toBe(readFileSync(heap(expected), "utf8"));
  });

  test("JSON lists each allocation once, with 64-bit values as strings", () => {
    const json = JSON.parse(profkit(["show", "--memory", "--json", ...rawOf("llvm22")]).stdout);
    expect(json.contexts.reduce((sum, { block }) => sum + BigInt(block.TotalSize), 0n)).toBe(PANTRY_BYTES);
    const stock = json.contexts.findIndex(({ block }) => block.TotalSize === "1000");
    expect(json.frames[json.contexts[stock].frames[0]]).toMatchObject({ name: "_Z3tinv", line: 25 });
    expect(json.records.filter(({ contexts }) => contexts.includes(stock))).toHaveLength(3);
  });
});

describe("heap top", () => {
  test("ranks lines by bytes, with demangled names", () => {
    const { stdout, stderr } = profkit(["heap", "top", ...rawOf("llvm22"), "-n", "3"]);
    expect(stdout).toMatch(/^81.3 KiB in 109 allocations from 10 contexts; 0 B cold\n/);
    // The pool that libstdc++ keeps for exceptions.
    expect(stdout).toMatch(/71.0 KiB +87.4% +1 .*\+0x[\da-f]+\n/);
    expect(stdout).toMatch(
      /7.3 KiB +8.9% +103 .* notcold +heap\/pantry.cpp:18:47 +jar\(unsigned int\)\n.*tin\(\)\n\n4 more/,
    );
    expect(stderr).toContain("too short for anything to be cold");
  });

  test.each([
    ["count", "allocations", ["100", "2"]],
    ["churn", "shortLivedAllocations", ["100", "2"]],
    ["cold", "coldBytes", ["72704", "4096"]],
    ["untouched", "untouchedBytes", ["72704", "4096"]],
  ])("ranks contexts by %s", (by, total, expected) => {
    const { sites } = top(...rawOf("llvm22"), "--by", by, "--group=context", "--cold-lifetime=0.04", "--limit=2");
    expect(sites.map((site) => site[total])).toEqual(expected);
  });

  test("an indexed profile ranks the same, named from the binary or else by hash", () => {
    const indexed = heap("llvm22/v4-full.profdata");
    const expected = top(...rawOf("llvm22"), "--group=call").sites.filter(({ frames }) => !frames[0].library);
    // Two functions have this canonical name, and only an address tells them apart.
    for (const frame of expected.flatMap(({ frames }) => frames).filter(({ name }) => name === "nested")) {
      Object.assign(frame, { file: undefined, line: undefined });
    }
    expect(top(indexed, "--profiled-binary", heap("llvm22/app"), "--group=call").sites).toEqual(expected);
    const { stdout, stderr } = profkit(["heap", "top", indexed]);
    expect(stdout).toMatch(/\+0:47 +0x828ca352f3b863aa/);
    expect(stderr).toContain("--profiled-binary gives names");
  });

  test("the standard library's allocations, and those of --skip, go to the caller", () => {
    const frame = (name) => `{ Function: ${name}, LineOffset: 1, Column: 1, IsInlineFrame: false }`;
    const stack = ["_ZNSt6vectorIiSaIiEE7reserveEm", "_ZN4pool4takeEv", '"\\e[2Jmain"'].map(frame);
    const path = fileWith(
      `HeapProfileRecords: [{ GUID: f, AllocSites: [{ Callstack: [${stack}], MemInfoBlock: { TotalSize: 8 } }] }]`,
    );
    expect(top(path).sites[0].frames[0].demangled).toBe("pool::take()");
    expect(top(path, "--keep-std").sites[0].frames[0].demangled).toMatch(/^std::vector/);
    expect(profkit(["heap", "top", path, "--skip", "^pool::"]).stdout).toMatch(/\\x1b\[2Jmain\n$/);
  });

  test.each([
    [[heap("llvm22/v3.profdata"), "--by=untouched"], "--memprof-full-schema"],
    [[heap("llvm22/app")], "not a heap profile"],
  ])("case %# is refused: $1", (args, message) => {
    expect(attempt(["heap", "top", ...args])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  });
});

test("what a file lacks, or holds besides, is pointed out", () => {
  const file = heap("llvm22/v2.profdata");
  expect(profkit(["heap", "top", file, "--llvm=16"]).stderr).toContain("--memprof-full-schema");
  expect(profkit(["show", file]).stderr).toContain("--memory shows it");
  expect(profkit(["merge", file]).stderr).toBe("");
  expect(profkit(["merge", file, "--sparse"]).stderr).toContain("--sparse has no effect");
});
