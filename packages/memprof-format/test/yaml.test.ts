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

const withNumbers = (size, frame = "Function: 0x10, LineOffset: 1, Column: 2, IsInlineFrame: false") =>
  encodeText(`HeapProfileRecords:
  - GUID: 0x10
    AllocSites:
      - Callstack:
          - { ${frame} }
        MemInfoBlock: { TotalSize: ${size} }
`);

test.each(["64", "0100", "0o100", "0x40", "0X40", "0b1000000", `${"0".repeat(30)}100`])(
  "%s is 64, as in LLVM",
  (size) => {
    expect(readHeapYaml(withNumbers(size)).contexts.fields.TotalSize[0]).toBe(64n);
  },
);

test.each(["089", "+64", "-1", "6_4", "6e1", "0x", "18446744073709551616", "64\u00a0"])("%s is no number", (size) => {
  expect(thrownBy(() => readHeapYaml(withNumbers(size)))).toMatchObject({ code: "malformed", line: 6 });
});

test("a frame in the printed form has octal numbers too", () => {
  const { frames } = readHeapYaml(withNumbers(1, "Function: 0x10, LineOffset: 010, Column: 011, IsInlineFrame: false"));
  expect([frames.lineOffset[0], frames.column[0]]).toEqual([8, 9]);
});

test.each(["\u00a00x10", "0x10\u00a0", "main\u00a0", "\u200bmain", "' 0x10'"])("the GUID %j is not hashed", (guid) => {
  const frame = `Function: ${guid}, LineOffset: 1, Column: 2, IsInlineFrame: false`;
  expect(thrownBy(() => readHeapYaml(withNumbers(1, frame))).message).toMatch(
    /invisible character U\+(00A0|200B|0020)/,
  );
});
