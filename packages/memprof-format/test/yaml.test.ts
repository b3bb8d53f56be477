import { nameHash } from "@profkit/llvm-support";
import { encodeText } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { expect, test } from "vitest";
import {
  heapYamlLines,
  isHeapYaml,
  listContexts,
  readHeapProfile,
  readHeapYaml,
  writeIndexedHeapProfile,
} from "../src/index.js";
import { fixture, fromYaml, PANTRY, recordsOf, textOf } from "./samples.js";

const PRINTED = fixture("llvm22/v4.yaml").toString();
const SOURCE = fixture("annotated/source.yaml").toString();

test.each(["llvm22", "annotated"])("what llvm-profdata printed for %s is read and printed again", (folder) => {
  const text = fixture(`${folder}/v4.yaml`);
  expect(textOf(heapYamlLines(readHeapYaml(text)))).toBe(text.toString());
});

test.each([20, 21])("the form of LLVM %i is written and read", (llvmRelease) => {
  const text = textOf(heapYamlLines(fromYaml(PRINTED), { llvmRelease }));
  expect(text).toContain("    CallSites:       []\n");
  expect(text.includes("      - - { Function")).toBe(llvmRelease === 20);
  expect(recordsOf(fromYaml(text))).toEqual(recordsOf(fromYaml(PRINTED)));
});

test("names are hashed and kept, and numbers keep 64 bits", () => {
  const [{ frames, totals, verdict }] = listContexts(fromYaml(SOURCE));
  expect(frames[1]).toMatchObject({ name: "main", guid: nameHash("main") });
  expect([totals.bytes, verdict]).toEqual([2n ** 53n + 1n, "cold"]);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a BOM", (text) => `\ufeff${text}`],
  ["blank lines", (text) => `\n${text.replaceAll("\n", "\n\n")}`],
  ["trailing blanks", (text) => text.replaceAll("\n", "  \n")],
  ["no markers and no last newline", (text) => text.replace(/^(---|\.\.\.)\n/gm, "").trimEnd()],
])("%s makes no difference", (_, save) => {
  const { profile } = readHeapProfile(encodeText(save(PRINTED)));
  expect(profile.contexts.length).toBe(PANTRY.contexts);
  expect(recordsOf(profile)).toEqual(recordsOf(fromYaml(PRINTED)));
});

test("UTF-16 is refused by name", () => {
  const error = thrownBy(() => readHeapProfile(Buffer.from(`\ufeff${PRINTED}`, "utf16le")));
  expect(error).toMatchObject({ message: "the text is UTF-16" });
});

test("a site that only an unrelated record lists is kept", () => {
  const profile = fromYaml(SOURCE.replace("GUID: _Z3jarj", "GUID: 0xdeadbeef"));
  expect(listContexts(profile)).toHaveLength(1);
  expect(recordsOf(profile).join()).toMatch(/0xdeadbeef\n +AllocSites/);
});

test("odd names survive, with no control character in the text", () => {
  const profile = fromYaml(SOURCE.replace("spices", '"a\\e[2J\\u009b\\n: é"').replace("herbs", "'it''s'"));
  const text = textOf(heapYamlLines(profile));
  expect(text).not.toMatch(/[^\P{Cc}\n]/u);
  expect(fromYaml(text).dataAccess.coldSymbols).toEqual(["a\x1b[2J\x9b\n: é", "it's"]);
});

test.each([
  ["AllocCount: 2", "AllocCount: 4294967296", 9, "from 0 to 4294967295"],
  ["AllocCount: 2", "AlocCount: 2", 9, "no key 'AlocCount'"],
  ["TotalLifetime:", "AllocCount:", 11, "AllocCount twice"],
  ["GUID: main", "GUID: 1234", 13, "not a GUID"],
  ["LineOffset: 0, ", "", 6, "lacks LineOffset"],
  ["[spices, herbs]", "*spices", 27, "alias"],
  ["[5, 6]", "[".repeat(10_000), 28, "not valid YAML"],
])("%s as %.20s is refused with its line", (good, bad, line, message) => {
  expect(thrownBy(() => fromYaml(SOURCE.replace(good, bad)))).toMatchObject({
    line,
    message: expect.stringContaining(message),
  });
});

test("a raw profile's printout is recognized and refused", () => {
  const text = fixture("llvm22-histogram/raw.yaml");
  expect(isHeapYaml(text)).toBe(true);
  expect(thrownBy(() => readHeapYaml(text))).toMatchObject({ code: "unsupported" });
  expect(isHeapYaml(encodeText("# IR level\n:ir\nmain\n"))).toBe(false);
});

test.each(["annotated/source.yaml", "llvm22/v4.yaml"])("damage to %s only gives a FormatError", (path) => {
  expectOnlyFormatErrors(fixture(path), (bytes) => writeIndexedHeapProfile(readHeapYaml(bytes)));
});
