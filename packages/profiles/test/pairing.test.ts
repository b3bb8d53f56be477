import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createMerge, diff } from "../src/index.js";
import { withSeparator } from "../src/pairing/name-parts.js";
import { pairNames } from "../src/pairing/pair-names.js";
import { text } from "./fixtures.js";

/** A name may be followed by a space and a checksum. */
function paired(older, newer) {
  const candidates = (list) =>
    list.map((each) => each.split(/ (?=\d+$)/)).map(([name, sum]) => ({ name, checksum: sum && BigInt(sum) }));
  const { pairs, ambiguous } = pairNames(candidates(older), candidates(newer));
  return {
    pairs: pairs.map((pair) => `${pair.older.name} > ${pair.newer.name}`).sort(),
    ambiguous: ambiguous.length,
    changes: pairs.map(({ change }) => change),
  };
}

test.each([
  ["separator", "src/a.c:f", "src/a.c;f"],
  ["separator", "a.m:-[Cart add:count:]", "a.m;-[Cart add:count:]"],
  ["source-path", "/home/me/src/a.c;f", "../src/a.c;f"],
  ["source-path", "C:\\work\\a.c:f", "/work/a.c;f"],
  ["source-path", "_ZL1fv.__uniq.123", "_ZL1fv.__uniq.456"],
  ["unique-names", "a.c;_ZL1fv", "a.c;_ZL1fv.__uniq.456"],
  ["unique-names", "a.c;count", "a.c;_ZL5countiii.__uniq.456"],
  ["unique-names", "_ZL5countiii.__uniq.456", "count"],
  ["link-suffix", "f.llvm.123", "f"],
  ["crate-hash", "_ZN1m4main17h6e7d6a3599b957b9E", "_ZN1m4main17hb22903773d600ecbE"],
  ["crate-hash", "m.eb1e-cgu.0;_RINvCskbwOjA7ZJ9g_1m4workhEB2_", "m.ed63-cgu.3;_RINvCsnCEbcKVSYh_1m4workhEB2_"],
  ["crate-hash", "m.eb1e-cgu.0;_ZN1m5plain17hac9161b7c2e95f99E", "_RNvCsknCEbcKVSYh_1m5plain"],
])("a change of %s is seen through: %s", (change, older, newer) => {
  expect(paired([older], [newer])).toEqual({ pairs: [`${older} > ${newer}`], ambiguous: 0, changes: [change] });
});

test.each([
  ["a.c;f", "b.c;f"],
  ["a.c;f", "f"],
  ["-[Cart add:count:]", "-[Cart remove:count:]"],
  ["a.c;count", "a.c;_ZL5countiii"],
  ["a.cc;_ZL1fi.__uniq.1", "a.cc;_ZL1fd.__uniq.1"],
  ["one::f", "two::f"],
  ["_RINvCskbwOjA7ZJ9g_1m4workhEB2_", "_RINvCsknCEbcKVSYh_1m4workmEB2_"],
])("%s is not %s", (older, newer) => {
  expect(paired([older], [newer]).pairs).toEqual([]);
});

test("namesakes are told apart by their folders, then by their checksums, or not at all", () => {
  expect(paired(["/x/net/u.c;f", "/x/io/u.c;f"], ["/y/io/u.c;f", "/y/net/u.c;f"]).pairs).toEqual([
    "/x/io/u.c;f > /y/io/u.c;f",
    "/x/net/u.c;f > /y/net/u.c;f",
  ]);
  expect(paired(["f.__uniq.1 7", "f.__uniq.2 8"], ["f.__uniq.3 8", "f.__uniq.4 9"])).toMatchObject({
    pairs: ["f.__uniq.2 > f.__uniq.3"],
    ambiguous: 1,
  });
  expect(paired(["f.__uniq.1 7", "f.__uniq.2 7"], ["f.__uniq.3 7"])).toMatchObject({ pairs: [], ambiguous: 2 });
  expect(paired(["a/u.c;f 7"], ["b/u.c;f 7", "c/u.c;f 7"])).toMatchObject({ pairs: [], ambiguous: 1 });
});

test("no function is in two pairs, and the order of the names decides nothing", () => {
  const name = fc
    .tuple(
      fc.array(fc.constantFrom("a/", "b/"), { maxLength: 3 }),
      fc.constantFrom("u.c;f", "u.c:f", "u.c;f.llvm.1"),
      fc.nat(2),
    )
    .map(([folders, rest, checksum]) => `${folders.join("")}${rest} ${checksum}`);
  const names = fc.uniqueArray(name, { selector: (each) => each.split(" ")[0] });
  const property = fc.property(names, fc.nat(8), (all, cut) => {
    const [older, newer] = [all.slice(0, cut), all.slice(cut)];
    const { pairs } = paired(older, newer);
    expect(new Set(pairs.flatMap((pair) => pair.split(" > "))).size).toBe(2 * pairs.length);
    expect(paired(older.toReversed(), newer.toReversed()).pairs).toEqual(pairs);
  });
  fc.assert(property, PROPERTY_RUNS);
});

test("only the separator after a file is respelled", () => {
  const names = ["C:\\a.c:f", "a.m:+[A b:c:]", "-[A b:c:]", "main"];
  expect(names.map((name) => withSeparator(name, ";"))).toEqual(["C:\\a.c;f", "a.m;+[A b:c:]", "-[A b:c:]", "main"]);
});

test("diff pairs the functions of counter and sample profiles", () => {
  const counters = (name) => text(`:ir\n${name}\n1\n2\n30\n10\n`);
  const samples = (name) => text(`main:9:0\n 1: ${name}:9\n  1: 9\n`);
  const same = { similarity: 1, changes: [], renamed: { paired: 1, ambiguous: 0 } };
  expect(diff(counters("a.c:f"), counters("src/a.c;f"))).toMatchObject(same);
  expect(diff(samples("f.__uniq.1"), samples("f.__uniq.2"))).toMatchObject(same);
  expect(diff(counters("f"), counters("g")).renamed).toBeUndefined();
});

test("a release's spelling joins the counts of older and newer ones, with no warning", () => {
  const merge = createMerge({ llvmRelease: 22, format: "text", onDiagnostic: expect.unreachable });
  for (const name of ["a.c:f", "a.c;f"]) merge.add(text(`:ir\n${name}\n1\n1\n5\n`));
  expect(new TextDecoder().decode(merge.finish())).toMatch(/^[^;]*\na\.c;f\n[^;]*Values:\n10\n\n$/);
});
