import { openProbes } from "@profkit/pseudo-probe";
import { thrownBy } from "@profkit/testing";
import { expect, test } from "vitest";
import { findStaleFunctions, readSampleProfile } from "../src/index.js";
import { bytesOf, parse, textOf } from "./fixtures.js";

const probesOf = (name) => openProbes(bytesOf(name));
const against = (binary, reference) =>
  findStaleFunctions(
    probesOf(binary),
    reference.includes(".") ? readSampleProfile(bytesOf(reference)) : probesOf(reference),
  );
const plainName = ({ name }) => name.replace(/^_ZL\d+([a-z]+?)(j|PK.*)\.__uniq.*/, "$1");
const statuses = ({ stale }) => Object.fromEntries(stale.map((entry) => [plainName(entry), entry.status]));

test.each(["flat.proftext", "contexts.extbinary", "nested.extbinary", "flat-md5.extbinary", "tally-long"])(
  "%s fits its binary",
  (reference) => {
    expect(against("tally", reference)).toMatchObject({
      stale: [],
      staleWeight: 0n,
      functions: 10,
      renumberedIn: undefined,
    });
  },
);

test.each(["flat.proftext", "contexts.proftext", "tally"])("an edit is found against %s", (reference) => {
  const staleness = against("tally-edited", reference);
  expect(statuses(staleness)).toEqual({ main: "changed", scramble: "changed", retire: "gone" });
  expect(staleness.renumberedIn).toBeUndefined();
});

test("a hashed profile gets the names that the binary has", () => {
  expect(statuses(against("tally-edited", "flat-md5.extbinary"))).toMatchObject({
    main: "changed",
    scramble: "changed",
  });
});

test("a stale function takes the samples of its sound inlinees with it, and ranks by them", () => {
  const checksum = (name) => probesOf("tally").descriptors().checksum[probesOf("tally").descriptors().findName(name)];
  const profile = parse(
    `main:5:0\n 1: 2\n 2: twice:3\n  1: 3\n  !CFGChecksum: ${checksum("twice")}\n !CFGChecksum: 1\n` +
      `bounce:17:0\n 1: 10\n 2: absent:7\n  1: 7\n  !CFGChecksum: 2\n !CFGChecksum: ${checksum("bounce")}\n`,
  );
  expect(findStaleFunctions(probesOf("tally"), profile)).toMatchObject({
    stale: [
      { name: "absent", status: "gone", weight: 7n },
      { name: "main", status: "changed", weight: 5n, oldChecksum: 1n, newChecksum: checksum("main") },
    ],
    staleWeight: 12n,
    totalWeight: 22n,
  });
});

test("the renumbering of LLVM 19 is recognised in both directions", () => {
  expect(against("tally-llvm16", "flat.proftext").renumberedIn).toBe("reference");
  expect(against("tally-llvm16", "contexts.proftext").renumberedIn).toBe("reference");
  expect(against("tally", "tally-llvm16").renumberedIn).toBe("binary");
});

test("statics of a source that was compiled by another path are called renamed", () => {
  const staleness = against("tally-moved", "flat.proftext");
  expect(statuses(staleness)).toEqual({ fold: "renamed", scramble: "renamed", compare: "renamed" });
  for (const { newName } of staleness.stale)
    expect(probesOf("tally-moved").descriptors().findName(newName)).not.toBe(-1);
});

test("a line-based profile has nothing to compare", () => {
  expect(thrownBy(() => findStaleFunctions(probesOf("tally"), parse(textOf("lines.proftext"))))).toMatchObject({
    code: "unsupported",
  });
});

test("with hashes for names, a moved file's statics are told by their checksums", () => {
  const named = against("tally-moved", "flat.proftext").stale;
  expect(named.map(({ status }) => status)).toEqual(["renamed", "renamed", "renamed"]);
  expect(against("tally-moved", "flat-md5.extbinary").stale).toMatchObject(
    named.map(({ newName, weight }) => ({ status: "renamed", isGuess: true, newName, weight })),
  );
  // Its file has not moved, so no static is taken for it.
  expect(Object.values(statuses(against("tally-edited", "flat-md5.extbinary")))).toContain("gone");
});

test("a function may be in any of several binaries", () => {
  const profile = parse(
    textOf("flat.proftext") + textOf("relay-probes-flat.proftext").replace(/^main:.*\n( .*\n)*/m, ""),
  );
  expect(statuses(findStaleFunctions(probesOf("tally"), profile))).toMatchObject({ settle: "gone" });
  // Both have a `main`, and the second's is the one that fits.
  expect(findStaleFunctions(["relay-probes", "tally"].map(probesOf), profile).stale).toEqual([]);
});
