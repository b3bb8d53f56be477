import { decodeText, encodeText } from "@profkit/primitives";
import { thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { firstMisfitLine, readAllowlist, readExclusionComments, readUnifiedDiff } from "../src/index.js";
import { coverageOf, fixture, shown } from "./fixtures.js";

const SAVED_AS = {
  "as it is": (text) => text,
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "with a BOM": (text) => `\ufeff${text}`,
  "without a last newline": (text) => text.replace(/\n$/, ""),
};
const range = (first, last = first) => ({ first, last });

describe.each(Object.entries(SAVED_AS))("a file saved %s", (_, save) => {
  test("is read as a diff", () => {
    const diff = `--- a/src/one.c
+++ b/src/one.c
@@ -1,4 +1,5 @@ int main()
 a
--- looks like a header
+++ so does this
+b

 c
@@ -20 +21,0 @@
-gone
diff --git a/old.c b/old.c
--- a/old.c
+++ /dev/null
@@ -1 +0,0 @@
-x
\\ No newline at end of file
--- /dev/null
+++ "b/caf\\303\\251 \\"x\\".c"
@@ -0,0 +1 @@
+x
--- b/kept.c\t2026-01-01 10:00:00
+++ b/kept.c\t2026-01-01 10:00:01
@@ -7 +7 @@
-x
+y
`;
    expect([...readUnifiedDiff(encodeText(save(diff)))]).toEqual([
      ["src/one.c", [range(2, 3)]],
      ['café "x".c', [range(1)]],
      ["b/kept.c", [range(7)]],
    ]);
  });

  test("is read as an allow list", () => {
    const list = "allowlist_fun:main\n\n# note\nallowlist_fun:_Z?[a-s]*{i,d}\n[other]\nallowlist_fun:*\n";
    const names = ["main", "main2", "_Z6surveyi", "_Z5trendi"];
    expect(names.filter(readAllowlist(encodeText(save(list))))).toEqual(["main", "_Z6surveyi"]);
  });

  test("is the same source", () => {
    const coverage = coverageOf(["tides-22.o"], ["tides-22.profraw"]);
    const readSource = ({ path }) => encodeText(save(decodeText(fixture(path))));
    expect(readExclusionComments(readSource(coverage.files[0]))).toEqual({
      lines: [range(10), range(25, 28)],
      branches: [range(9)],
    });
    expect(coverage.files.map((file) => firstMisfitLine(coverage, file, readSource(file)))).toEqual([
      undefined,
      undefined,
    ]);
    expect(shown(coverage, { readSource }).replaceAll("\ufeff", "")).toBe(shown(coverage, {}));
  });
});

test.each([
  ["hello\n", "not a unified diff", 1],
  ["--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n a\n", "does not have the lines", 3],
  ["--- a/x\n+++ b/x\n@@@ -1 -1 +1 @@@\n", "combined diff", 3],
  ["--- a/x\n+++ b/x\n--- a/x\n+++ b/x\n", "changed twice", 4],
  ["\udcff\udcfe-\0", "UTF-16", 1],
])("the diff %j is refused", (text, message, line) => {
  expect(thrownBy(() => readUnifiedDiff(encodeText(text)))).toMatchObject({
    line,
    message: expect.stringContaining(message),
  });
});

test("the files that a diff takes for binary are told", () => {
  const pairs = ["a/x and y.c and b/x and y.c", "/dev/null and b/new and old.c", "a/gone.c and /dev/null"];
  const diff = pairs.map((pair) => `diff --git a/x b/x\nBinary files ${pair} differ\n`).join("");
  const paths = [];
  expect(readUnifiedDiff(encodeText(diff), (path) => paths.push(path)).size).toBe(0);
  expect(paths).toEqual(["x and y.c", "new and old.c"]);
});

test("an empty diff changes nothing", () => {
  expect(readUnifiedDiff(new Uint8Array()).size).toBe(0);
});

test.each([
  ["a\n// LCOV_EXCL_START\n", "without a stop", 2],
  ["// LCOV_EXCL_BR_STOP\n", "without a start", 1],
  ["// LCOV_EXCL_START\n// LCOV_EXCL_START\n", "within the range", 2],
])("the comments of %j are refused", (text, message, line) => {
  expect(thrownBy(() => readExclusionComments(encodeText(text)))).toMatchObject({
    line,
    message: expect.stringContaining(message),
  });
});

test("a source that gained or lost a line no longer fits", () => {
  const coverage = coverageOf(["tides-22.o"], []);
  const [file] = coverage.files;
  const text = decodeText(fixture(file.path));
  expect(firstMisfitLine(coverage, file, encodeText(`\n${text}`))).toBe(4);
  expect(firstMisfitLine(coverage, file, encodeText(text.slice(0, text.indexOf("int main"))))).toBe(31);
});

test("long patterns and long runs of one character are read", () => {
  const matches = (pattern, name) => readAllowlist(encodeText(`allowlist_fun:${pattern}`))(name);
  expect(matches(`${"*a".repeat(40)}b`, "a".repeat(200))).toBe(false);
  expect(matches(`${"*a".repeat(40)}b`, `${"a".repeat(200)}b`)).toBe(true);
  expect(matches("a?".repeat(50_000), "ab".repeat(50_000))).toBe(true);
  for (const open of "[{") expect(() => matches(open.repeat(2 ** 20), "a")).toThrow("allowlist_fun:PATTERN");
  const diff = `--- a/one.c\n+++ b/one.c\n@@ -0,0 +1 @@\n+${"\r".repeat(2 ** 20)}x\n`;
  expect(readUnifiedDiff(encodeText(diff))).toEqual(new Map([["one.c", [range(1)]]]));
});
