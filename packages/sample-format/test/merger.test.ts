import { thrownBy } from "@profkit/testing";
import { expect, test } from "vitest";
import { readSampleProfile, renameSamples, SampleMerger, writeSampleProfile } from "../src/index.js";
import { asText, bytesOf, parse, textOf } from "./fixtures.js";

function merged(...profiles) {
  const merger = new SampleMerger();
  for (const profile of profiles) merger.add(profile);
  return merger.finish();
}

test("counts, targets and inlinees add up by place and name, times their weight", () => {
  const merger = new SampleMerger();
  const first = parse("f:10:1\n 2: 3 b:1\n 5: g:7\n  1: 7\n");
  merger.add(first);
  merger.add(parse("f:6:1\n 1: 1\n 2: 2 a:1 b:1\n 4: h:1\n  1: 1\n 5: g:2\n  1: 2\nk:1:0\n"), { weight: 10n });
  expect(asText(merger.finish())).toBe(
    "f:70:11\n 1: 10\n 2: 23 b:11 a:10\n 4: h:10\n  1: 10\n 5: g:27\n  1: 27\nk:10:0\n",
  );
  expect(asText(first)).toBe("f:10:1\n 2: 3 b:1\n 5: g:7\n  1: 7\n");
});

test("contexts stay apart unless every frame is the same", () => {
  const sum = merged(parse("[a:1 @ f]:1:0\n[a:2 @ f]:2:0\n[a:1.1 @ f]:4:0\n"), parse("[a:1 @ f]:8:0\n[f]:16:0\n"));
  expect(asText(sum)).toBe("[f]:16:0\n[a:1 @ f]:9:0\n[a:1.1 @ f]:4:0\n[a:2 @ f]:2:0\n");
});

test("merging partial merges equals one merge", () => {
  const [a, b, c] = ["flat.proftext", "nested.proftext", "flat.extbinary"].map((name) =>
    readSampleProfile(bytesOf(name)),
  );
  expect(asText(merged(merged(c, b), merged(a)))).toBe(asText(merged(a, b, c)));
});

test("a checksum conflict costs that function alone, and is reported", () => {
  const merger = new SampleMerger();
  merger.add(parse("f:1:0\n 1: 1\n !CFGChecksum: 7\ng:1:0\n 1: 1\n !CFGChecksum: 9\n"), { label: "old" });
  const { conflicts } = merger.add(parse("f:5:0\n 1: 5\n !CFGChecksum: 8\ng:2:0\n 1: 2\n !CFGChecksum: 9\n"));
  expect(conflicts).toEqual([
    { name: "f", keptChecksum: 7n, droppedChecksum: 8n, droppedSamples: 5n, keptFrom: "old" },
  ]);
  expect(asText(merger.finish())).toBe("g:3:0\n 1: 3\n !CFGChecksum: 9\nf:1:0\n 1: 1\n !CFGChecksum: 7\n");
});

test("two versions of a function under different callers are found", () => {
  const merger = new SampleMerger();
  merger.add(parse("[a:1 @ f]:1:0\n !CFGChecksum: 7\n"));
  expect(merger.namesWithSeveralChecksums()).toEqual([]);
  merger.add(parse("[b:1 @ f]:1:0\n !CFGChecksum: 8\n"));
  expect(merger.namesWithSeveralChecksums()).toEqual(["f"]);
});

test("a count stops at 2^64 - 1, and says so", () => {
  const merger = new SampleMerger();
  expect(merger.add(parse("f:3:0\n"), { weight: 2n ** 62n }).saturated).toBe(false);
  expect(merger.add(parse("f:1:0\n"), { weight: 2n ** 62n }).saturated).toBe(true);
  expect(merger.finish().functions[0].total).toBe(2n ** 64n - 1n);
});

test.each(["lines.proftext", "contexts.proftext"])(
  "%s does not go with a flat probe profile, and adds nothing",
  (other) => {
    const merger = new SampleMerger();
    merger.add(parse(textOf("flat.proftext")));
    expect(thrownBy(() => merger.add(parse(textOf(other))))).toMatchObject({ code: "mismatch" });
    expect(asText(merger.finish())).toBe(textOf("flat.proftext"));
  },
);

test("hashed and plain names add up, in either order", () => {
  const [plain, hashed] = ["flat.extbinary", "flat-md5.extbinary"].map((name) => readSampleProfile(bytesOf(name)));
  expect(asText(merged(plain, hashed))).toBe(asText(merged(hashed, hashed)));
  expect(asText(merged(hashed, plain))).toBe(asText(merged(hashed, hashed)));
});

test("renaming reaches inlinees and targets, and adds up what coincides", () => {
  const renamed = renameSamples(parse("f:3:1\n 1: 2 f:1 g:1\n 2: g:1\ng:2:1\n 1: 2\n"), new Map([["g", "f"]]));
  expect(asText(renamed)).toBe("f:5:2\n 1: 4 f:2\n 2: f:1\n");
});

test("a result stays as it is when more is added", () => {
  const merger = new SampleMerger();
  merger.add(parse("f:3:1\n 1: 3\n"), { weight: 2 });
  const first = merger.finish();
  merger.add(parse("f:3:1\n 1: 3\n"));
  expect([asText(first), asText(merger.finish())]).toEqual(["f:6:2\n 1: 6\n", "f:9:3\n 1: 9\n"]);
});

test("a mix of plain and flow-sensitive discriminators is reported", () => {
  const [merger, plain] = [new SampleMerger(), parse("f:3:1\n 1: 3\n")];
  const outcomes = [plain, plain, { ...plain, fsDiscriminators: true }].map((profile) => merger.add(profile));
  expect(outcomes.map((outcome) => outcome.mixedDiscriminators)).toEqual([false, false, true]);
});

test("attributes keep their top bit", () => {
  const merger = new SampleMerger();
  merger.add(parse("f:1:0\n !Attributes: 2147483648\n"));
  merger.add(parse("f:1:0\n !Attributes: 1\n"));
  expect(merger.finish().functions[0].attributes).toBe(2 ** 31 + 1);
});

test("a conflict names the earlier input after the names have been hashed", () => {
  const profileOf = (name, checksum) => parse(`${name}:1:1\n 1: 1\n !CFGChecksum: ${checksum}\n`);
  const merger = new SampleMerger();
  for (const name of ["g", "f"]) merger.add(profileOf(name, 1), { label: `${name}.prof` });
  const hashed = readSampleProfile(writeSampleProfile(profileOf("f", 2), { md5Names: true }));
  expect(merger.add(hashed).conflicts).toMatchObject([{ keptFrom: "f.prof" }]);
});

test.each([
  ["flat.proftext", "nested.extbinary", "flat.extbinary"],
  ["contexts.extbinary", "contexts.proftext"],
  ["lines.binary", "lines-compressed.extbinary", "lines.proftext"],
  ["nested.proftext", "flat-md5.extbinary", "flat.proftext"],
])("adding the files %s, %s and so on equals adding their profiles", (...names) => {
  const merger = new SampleMerger();
  for (const name of names) merger.addFile(bytesOf(name));
  expect(merger.finish()).toEqual(merged(...names.map((name) => readSampleProfile(bytesOf(name)))));
});

test.each([
  "f:5:0\n 1: 5\n !CFGChecksum: 1\ng:1:0\n oops\n",
  "f:5:0\n !CFGChecksum: 1\ng:1:0\n !CFGChecksum: 1\ng:1:0\n !CFGChecksum: 2\n",
  "f:18446744073709551615:0\n !CFGChecksum: 1\nf:1:0\n !CFGChecksum: 1\n",
  "f:5:0\n 1: 5\n",
])("bad file %# adds nothing", (text) => {
  const [merger, good] = [new SampleMerger(), "f:1:0\n 1: 1\n !CFGChecksum: 1\n"];
  merger.addFile(Buffer.from(good));
  expect(thrownBy(() => merger.addFile(Buffer.from(text))).name).toBe("FormatError");
  expect(asText(merger.finish())).toBe(good);
});

test("thousands of names and rows add up in any order", () => {
  const entries = (factor) =>
    Array.from({ length: 5000 }, (_, i) => `f${i}:${factor * (5000 - i)}:0\n ${i}: ${factor} g${i}:${factor}\n`);
  const merger = new SampleMerger();
  for (const part of [entries(1).slice(0, 9), entries(1).reverse(), entries(1).slice(9)])
    merger.addFile(Buffer.from(part.join("")));
  expect(asText(merger.finish())).toBe(entries(2).join(""));
});
