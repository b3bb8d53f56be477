// Odd names and numbers, and what newer releases add to the forms.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { nameHash } from "@profkit/llvm-support";
import { lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import {
  diffSampleProfiles,
  flattenSamples,
  readSampleProfile,
  readSampleSections,
  renameSamples,
  SampleMerger,
  sampleVersionOf,
  writeSampleProfile,
} from "../src/index.js";
import { asText, bytesOf, parse, textOf } from "./fixtures.js";

const ODD_NAMES = Buffer.from(
  "k\xb2\xff:9:1\n 1: 5 k\xb3:2 k\xf0\x9f\x92\x80:2 k\xef\xbf\xbd:2 k\xfe:2\n 3: k\xb2\xfe:4\n  2: 4\n",
  "latin1",
);
const VTABLES = "f:10:1\n 1: 5 g:2\n 1: vtables A:3 B:9 \n 3: g:5\n  1: 5\n  1: vtables Q:1 \n 3: vtables D:4 \n";
const SECTION_TABLE = 18;

test.each(["f:9:1\n 3: :4\n  2: 4\n", ":9:1\n 1: 9\n", "[main:1 @ :2 @ leaf]:1:1\n", "[main:1 @ ]:1:1\n"])(
  "%j keeps its empty name",
  (text) => {
    expect(asText(readSampleProfile(writeSampleProfile(parse(text))))).toBe(text);
  },
);

test("names that differ in a stray byte stay apart, and are hashed as bytes", () => {
  const profile = readSampleProfile(writeSampleProfile(readSampleProfile(ODD_NAMES)));
  expect(profile.functions[0].body[0].targets).toHaveLength(4);
  const hashed = readSampleProfile(writeSampleProfile(profile, { md5Names: true }));
  expect(hashed.functions[0].name).toBe(`${nameHash(ODD_NAMES.subarray(0, 3))}`);
});

test("of a target that one line lists twice the last counts, with a warning, while lines add up", () => {
  const warnings = [];
  const profile = readSampleProfile(Buffer.from("f:1:1\n 1: 9 g:3 h:1 g:4\n 1: 1 g:2\n"), {
    onWarning: ({ code }) => warnings.push(code),
  });
  expect([asText(profile), warnings]).toEqual(["f:1:1\n 1: 10 g:6 h:1\n", ["repeated-target"]]);
});

test("version 104 is read, and 105 is not", () => {
  const ofVersion = (version) => Buffer.from(bytesOf("flat.extbinary")).fill(version, 9, 10);
  expect(asText(readSampleProfile(ofVersion(104)))).toBe(textOf("flat.proftext"));
  expect(sampleVersionOf(ofVersion(104), parse(""))).toMatchObject({ version: 104, readers: { oldest: 23 } });
  expect(thrownBy(() => readSampleProfile(ofVersion(105)))).toMatchObject({ code: "unsupported-version" });
});

test("a hashed symbol list is a search tree, and takes in the names that are merged with it", () => {
  const hashed = writeSampleProfile({ ...parse("f:1:1\n"), symbolHashes: [1n, 2n, 3n, 4n, 5n] });
  const merger = new SampleMerger();
  merger.addFile(hashed);
  merger.add({ ...parse("f:1:1\n"), symbols: ["cold"] });
  const merged = readSampleProfile(writeSampleProfile(merger.finish()));
  expect(merged).toMatchObject({ md5Names: false, symbols: [], symbolHashes: [4n, 2n, nameHash("cold"), 1n, 3n, 5n] });
  expect(thrownBy(() => writeSampleProfile(merged, { llvmRelease: 23 }))).toMatchObject({ code: "unsupported" });
});

test("renaming reaches a hashed symbol list", () => {
  const profile = { ...parse("f:1:1\n"), symbolHashes: [nameHash("old"), 1n] };
  expect(renameSamples(profile, new Map([["old", "new"]])).symbolHashes).toEqual([nameHash("new"), 1n]);
});

test("a name table in three spans is read", () => {
  const bytes = Buffer.from(writeSampleProfile(parse("f:2:1\n 1: 2 g:2\n"), { md5Names: true }));
  const { byteOffset, byteLength } = readSampleSections(bytes)[1];
  const indexed = Buffer.concat([bytes, Buffer.of(0, 1, 1), bytes.subarray(byteOffset + 1, byteOffset + byteLength)]);
  for (const [field, value] of [0b1011n << 32n, bytes.length, byteLength + 2].entries()) {
    indexed.writeBigUInt64LE(BigInt(value), SECTION_TABLE + 32 + 8 * (field + 1));
  }
  expect(readSampleProfile(indexed)).toEqual(readSampleProfile(bytes));
});

test("vtable counts are weighted, renamed and kept where no line has a count", () => {
  const merger = new SampleMerger();
  merger.addFile(Buffer.from("f:1:0\n 2: vtables A:1 B:2\n"), { weight: 2 });
  merger.add(parse("f:1:0\n 2: vtables B:1\n"));
  expect(asText(renameSamples(merger.finish(), new Map([["A", "B"]])))).toBe("f:3:0\n 2: vtables B:7 \n");
  for (const options of [{ llvmRelease: 21 }, { format: "binary" }]) {
    expect(thrownBy(() => writeSampleProfile(parse(VTABLES), options))).toMatchObject({ code: "unsupported" });
  }
});

test("the deepest nesting allowed goes through every job", () => {
  const levels = Array.from({ length: 1000 }, (_, depth) => `${" ".repeat(depth + 1)}1: g${depth}:1\n`);
  const text = `f:1:1\n${levels.join("")}${" ".repeat(1001)}1: 1\n`;
  const merger = new SampleMerger();
  merger.add(readSampleProfile(writeSampleProfile(parse(text))));
  const profile = merger.finish();
  expect(asText(profile)).toBe(text);
  expect(readSampleProfile(writeSampleProfile(profile, { md5Names: true })).md5Names).toBe(true);
  expect(flattenSamples(profile).functions).toHaveLength(1001);
  expect(diffSampleProfiles(profile, profile).changes).toEqual([]);
});

test("a size limit says what it left out, and refuses to leave nothing", () => {
  const warnings = [];
  const profile = parse("f:3:0\ng:2:0\nh:1:0\n");
  const limited = writeSampleProfile(profile, {
    format: "text",
    sizeLimit: 15,
    onWarning: ({ message }) => warnings.push(message),
  });
  expect(Buffer.from(limited).toString()).toBe("f:3:0\ng:2:0\n");
  expect(warnings).toEqual(["the size limit leaves out 1 of 3 entries, with 1 of 6 samples"]);
  expect(thrownBy(() => writeSampleProfile(profile, { sizeLimit: 15 }))).toMatchObject({ code: "limit" });
});

test("contexts are refused in the split layout, which could not be read", () => {
  expect(thrownBy(() => writeSampleProfile(parse("[f]:1:1\n"), { splitLayout: true }))).toMatchObject({
    code: "unsupported",
  });
});

describe.skipIf(lacks("llvm-profdata-22"))("beside llvm-profdata", () => {
  const [input, output] = ["input", "output"].map((name) => join(scratchFolder(), name));
  function llvm(bytes, flags) {
    writeFileSync(input, bytes);
    run("llvm-profdata-22", ["merge", "--sample", ...flags.split(" "), input, "-o", output]);
    return readFileSync(output);
  }

  const mixed = `${textOf("lines.proftext")}nested:7:1\n 1: g:7\n  1: 7\n`;
  test.each([
    ["--text", { format: "text" }, ODD_NAMES],
    ["--extbinary", {}, ODD_NAMES],
    [
      "--text",
      { format: "text" },
      "[a:010.09 @ f]:010:08\n 010.011: 012 g:013 g:014\n !CFGChecksum: 015\n !Attributes: 017\n",
    ],
    ["--text", { format: "text" }, `f:${"0".repeat(50)}18446744073709551615:0\n 1: 9007199254740993 a b:c:1 9:2\n`],
    ["--text", { format: "text" }, VTABLES],
    ["--extbinary-write-vtable-type-prof", {}, VTABLES],
    ["--extbinary-write-vtable-type-prof", { vtables: true }, mixed],
    ["--split-layout", { splitLayout: true }, mixed],
    ["--split-layout --compress-all-sections", { splitLayout: true, compress: true }, mixed],
    ["--split-layout --text", { splitLayout: true, format: "text" }, mixed],
    ["--output-size-limit=1000 --text", { sizeLimit: 1000, format: "text" }, textOf("flat.proftext")],
    ["--output-size-limit=440", { sizeLimit: 440 }, mixed],
  ])("%s has its bytes, case %#", (flags, options, text) => {
    const expected = llvm(text, flags);
    expect(Buffer.from(writeSampleProfile(parse(text), options))).toEqual(expected);
    if (!options.sizeLimit) expect(asText(readSampleProfile(expected))).toBe(asText(parse(text)));
  });

  test("a split profile of probes is read, and written so that it reads it", () => {
    const text = textOf("flat.proftext");
    expect(asText(readSampleProfile(llvm(text, "--split-layout")))).toBe(text);
    expect(llvm(writeSampleProfile(parse(text), { splitLayout: true }), "--text").toString()).toBe(text);
  });
});

test("numbers of every length keep all their digits", () => {
  for (let length = 1; length <= 20; length++) {
    const count = "17293847561029384756".slice(0, length);
    expect(parse(`f:${count}:0\n 1: ${count} g:${count}\n`).functions[0]).toMatchObject({
      total: BigInt(count),
      body: [{ count: BigInt(count), targets: [{ count: BigInt(count) }] }],
    });
  }
});
