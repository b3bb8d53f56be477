import { gzipSync } from "node:zlib";
import { decodeText } from "@profkit/primitives";
import { thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { createMerge, diff, identify, inspect, kindsIn, loadProfile, show, stacksOf } from "../src/index.js";
import { bytesOf } from "../src/text/index.js";
import { correlated, counters, heap, samples, text } from "./fixtures.js";

function merged(inputs, options = {}) {
  const merge = createMerge(options);
  for (const input of inputs) merge.add(input);
  return merge.finish();
}

test.each([
  ["instrumentation", counters("a.profraw")],
  ["instrumentation", gzipSync(counters("merged.proftext"))],
  ["heap", heap("app.memprofraw")],
  ["heap", heap("v3.profdata")],
  ["sample", samples("flat.extbinary")],
  ["binary", heap("app")],
  [undefined, text("hello")],
])("file %# is identified as %s", (kind, bytes) => {
  expect(identify(bytes)).toBe(kind);
});

describe("a merge", () => {
  test("of counters gives llvm-profdata's text", () => {
    expect(merged([counters("a.profraw"), counters("b.profraw")], { format: "text" })).toEqual(
      counters("merged.proftext"),
    );
  });

  test("takes binaries as bytes", () => {
    const fromCounters = merged([correlated("lite.proflite")], { debugInfo: [correlated("prog")], format: "text" });
    expect(diff(fromCounters, correlated("plain.profraw"))).toMatchObject({ similarity: 1, changes: [] });
  });

  test("holds counters and heap data together, but no samples with them", () => {
    const merge = createMerge({ profiledBinary: [heap("app")] });
    merge.add(heap("app.memprofraw"));
    merge.add(counters("a.profraw"));
    const before = merge.finish();
    expect(kindsIn(before)).toEqual(["instrumentation", "heap"]);
    expect(loadProfile(before, { kind: "heap" }).profile.contexts.length).toBe(9);
    const error = thrownBy(() => merge.add({ bytes: samples("flat.proftext"), label: "flat" }));
    expect(error).toMatchObject({ name: "FormatError", code: "mismatch", input: "flat" });
    expect(merge.finish()).toEqual(before);
  });

  test("names the option and the input that a diagnostic is about", () => {
    const found = [];
    const inputs = [text("f\n1\n1\n1\n"), { bytes: text("f\n1\n2\n1\n1\n"), label: "late" }];
    merged(inputs, { memprofVersion: 3, onDiagnostic: (diagnostic) => found.push(diagnostic) });
    expect(found).toMatchObject([
      { code: "counter-mismatch", input: "late", earlierInput: "input 1", functionName: "f" },
      { code: "unused-option", option: "memprofVersion" },
    ]);
  });
});

describe("stacks have the innermost frame first, named one way", () => {
  const stacks = (bytes, options = {}) =>
    Array.from(stacksOf(loadProfile(bytes, options)), ({ frames, weight }) => [
      frames.map(({ demangled }) => demangled).join(" < "),
      weight,
    ]);

  test("for counters and samples", () => {
    expect(stacks(text("_Z1fv\n1\n2\n3\n4\n"))).toEqual([["f()", 7n]]);
    expect(stacks(text("[main:1 @ run:2 @ _Z1fv]:9:1\n 1: 4\n 2: _Z1gv:5\n  1: 5\n"))).toEqual([
      ["f() < run < main", 4n],
      ["g() < f() < run < main", 5n],
    ]);
  });

  test("for the heap", () => {
    const all = stacks(heap("v4.profdata"), { profiledBinary: [heap("app")] });
    expect(all.some(([names]) => names.endsWith(") < main"))).toBe(true);
    expect(all.reduce((sum, [, bytes]) => sum + bytes, 0n)).toBe(
      inspect(heap("v4.profdata"))[0].contents.allocatedBytes,
    );
  });
});

test.each([
  ["Git LFS", text("version https://git-lfs.github.com/spec/v1\noid sha256:7\nsize 1464\n")],
  ["only zero bytes", new Uint8Array(4096)],
])("every job says %s", (cause, bytes) => {
  const jobs = [() => loadProfile(bytes), () => merged([bytes], { kind: "sample" }), () => diff(bytes, bytes)];
  for (const job of jobs) expect(job).toThrow(cause);
  expect(inspect(bytes)[0].damage.message).toContain(cause);
});

test.each(["flat.unsymbolized", "contexts.unsymbolized"])("inspect knows %s", (name) => {
  expect(inspect(samples(name))).toMatchObject([{ format: "unsymbolized", next: "generate-from-ranges" }]);
});

test("show demangles text and JSON, and keeps the bytes of other names", () => {
  const profile = Uint8Array.from([...text("_Zli2_kPKc\n1\n1\n1\n\nk"), 0xb2, ...text("\n1\n1\n1\n")]);
  const shown = (options) => bytesOf(show(profile, { allFunctions: true, demangle: true, ...options }));
  expect(Buffer.from(shown()).toString("latin1")).toMatch(/operator"" _k\(char const\*\):.*\n {2}k\xb2:/s);
  expect(JSON.parse(decodeText(shown({ showFormat: "json" }))).functions[0].name).toBe('operator"" _k(char const*)');
});

test("a job stops at its next report of progress once it is aborted", () => {
  const controller = new AbortController();
  const stages = [];
  const onProgress = (_done, _total, stage) => {
    stages.push(stage);
    controller.abort(new Error("enough"));
  };
  const options = { profiledBinary: [heap("app")], signal: controller.signal, onProgress };
  expect(() => loadProfile(heap("app.memprofraw"), options)).toThrow("enough");
  expect(stages).toEqual(["symbolizing"]);
});
