import { nameHash } from "@profkit/llvm-support";
import { toByteSource } from "@profkit/primitives";
import { expectOnlyFormatErrors, PROPERTY_RUNS, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { roomFor } from "../src/columns.js";
import { countProbes, readDescriptors } from "../src/index.js";
import { descriptorSection, probeSection } from "./synthetic.js";

describe("countProbes", () => {
  const section = probeSection([
    {
      name: "a",
      probes: [{}, { delta: 300 }],
      inlinees: [{ name: "b", callIndex: 2, probes: [{ discriminator: 9 }] }],
    },
    { name: "b", probes: [{ sentinel: "b.llvm.1" }, {}] },
  ]);

  it("leaves sentinels out", () => {
    expect(countProbes(section)).toEqual({ probes: 4, records: 3, topLevelRecords: 2 });
    expect(countProbes(new Uint8Array(0))).toEqual({ probes: 0, records: 0, topLevelRecords: 0 });
  });

  it("filters by the top-level record's GUID", () => {
    expect(countProbes(section, { guids: [nameHash("a")] })).toEqual({ probes: 3, records: 2, topLevelRecords: 1 });
    expect(countProbes(section, { guids: [nameHash("b")] })).toEqual({ probes: 1, records: 1, topLevelRecords: 1 });
    expect(countProbes(section, { guids: [] }).records).toBe(0);
  });

  it("finds every truncation, also in a record that the filter leaves out", () => {
    const firstRecordBytes = section.length - probeSection([{ name: "b", probes: [{ sentinel: "c" }, {}] }]).length;
    for (let length = 1; length < section.length; length++) {
      if (length === firstRecordBytes) continue;
      expect(thrownBy(() => countProbes(section.subarray(0, length), { guids: [] }))).toMatchObject({
        code: "truncated",
      });
    }
  });

  it.each([
    ["an unknown type", [{}, { type: 3 }, {}], "malformed", 14],
    ["a late sentinel", [{}, { sentinel: "c" }], "malformed", 13],
    ["an absolute address after a relative one", [{}, { absolute: 5n }], "malformed", 13],
    ["an index of 33 bits", [{}, { index: 2 ** 32 }], "malformed", 13],
    ["a function of 4 GiB", [{}, { delta: 2 ** 32 }], "limit", 0],
  ])("refuses %s, with its offset", (_, probes, code, byteOffset) => {
    const error = thrownBy(() => countProbes(probeSection([{ name: "a", probes }])));
    expect(error).toMatchObject({ code, byteOffset, section: ".pseudo_probe" });
  });

  it("refuses absurd counts at once", () => {
    const most = [0xff, 0xff, 0xff, 0xff, 0x0f];
    const error = thrownBy(() => countProbes(Uint8Array.of(...new Uint8Array(8), ...most, ...most, 1, 0x80, 0)));
    expect(error).toMatchObject({ code: "truncated" });
  });

  it("reads a large section in parts, and still places damage", () => {
    const large = Buffer.concat(Array.from({ length: 60_000 }, () => section));
    const source = toByteSource(large);
    const lengths = [];
    const read = (offset, length) => lengths.push(length) && source.read(offset, length);
    expect(countProbes({ byteLength: large.length, read }).probes).toBe(240_000);
    expect(Math.max(...lengths)).toBeLessThan(large.length / 2);
    const tag = 50_000 * section.length + 11;
    large[tag] = 0x8f;
    expect(thrownBy(() => countProbes(large))).toMatchObject({ code: "malformed", byteOffset: tag });
  });

  it("gives only FormatErrors for damage", () => {
    expectOnlyFormatErrors(section, countProbes, 2000);
  });
});

describe.each(["own", "borrow"])("readDescriptors with names: %s", (names) => {
  const entries = [["f", 1n], ["größe", 2n ** 64n - 1n], ["f", 1n], ["f", 3n], ""];

  it("has a row a GUID, and keeps differing checksums", () => {
    const table = readDescriptors(descriptorSection(entries), { names });
    expect(table).toMatchObject({ length: 3, entryCount: 5, otherChecksums: new Map([[0, new Set([3n])]]) });
    expect([0, 1, 2].map((row) => table.name(row))).toEqual(["f", "größe", ""]);
    expect([...table.checksum]).toEqual([1n, 2n ** 64n - 1n, 7n]);
    expect([...table.byteLength]).toEqual([54, 24, 17]);
    expect([table.find(nameHash("größe")), table.findName("größe"), table.findName("g")]).toEqual([1, 1, -1]);
  });

  it("keeps only the GUIDs asked for", () => {
    const table = readDescriptors(descriptorSection(entries), { names, guids: ["absent", "größe"].map(nameHash) });
    expect([table.length, table.name(0), table.findName("größe")]).toEqual([1, "größe", 0]);
    expect([table.findName("f"), table.findName("absent")]).toEqual([-1, -1]);
  });

  it("shares the section's memory only when it borrows", () => {
    const section = descriptorSection(entries);
    const table = readDescriptors(section, names === "own" ? undefined : { names });
    expect(table.nameBytes(0).buffer === section.buffer).toBe(names === "borrow");
    section.fill(0x78);
    expect(table.name(0)).toBe(names === "borrow" ? "x" : "f");
  });

  it("reads many names and very long ones", () => {
    const many = Array.from({ length: 9000 }, (_, i) => `${i}`.repeat(i === 5000 ? 800_000 : 60));
    const table = readDescriptors(descriptorSection(many), { names });
    expect(many.filter((name, row) => table.name(row) !== name)).toEqual([]);
  });

  it("keeps each first entry whole, wherever repeats and unwanted ones lie", () => {
    const nameOf = (id) => `${id.toString(36)}_`.repeat(id % 40);
    const picks = fc.array(fc.tuple(fc.nat(4000), fc.nat(1500), fc.bigInt(0n, 2n)), { maxLength: 6 });
    const property = fc.property(picks, fc.boolean(), (runs, isFiltered) => {
      const listed = runs.flatMap(([first, length, checksum]) =>
        Array.from({ length }, (_, i) => [nameOf(first + i), checksum << 32n]),
      );
      const wanted = listed.filter(([name]) => !isFiltered || name.length % 3 > 0);
      const guids = isFiltered ? wanted.map(([name]) => nameHash(name)).reverse() : undefined;
      const checksums = new Map();
      for (const [name, checksum] of wanted) checksums.set(name, (checksums.get(name) ?? new Set()).add(checksum));
      const table = readDescriptors(descriptorSection(listed), { names, guids });
      const rows = Array.from(table.guid, (guid, row) =>
        [guid, table.name(row), table.checksum[row], ...(table.otherChecksums.get(row) ?? [])].join(),
      );
      expect(rows).toEqual(Array.from(checksums, ([name, all]) => [nameHash(name), name, ...all].join()));
      expect(table.byteLength.reduce((sum, bytes) => sum + bytes, 0)).toBe(descriptorSection(wanted).length);
    });
    fc.assert(property, { ...PROPERTY_RUNS, numRuns: 15 });
  });

  it("gives only FormatErrors for damage", () => {
    expectOnlyFormatErrors(descriptorSection(entries), (bytes) => readDescriptors(bytes, { names }), 1000);
  });
});

it.each([
  ["what an even section promises", 1000, 100, 125_000],
  ["no more than 2^22 rows on trust", 300_000, 45, 2 ** 22],
  ["twice the rows beyond that", 4_600_000, 10, 9_200_000],
])("gives columns room for %s", (_, rows, timesAsLong, room) => {
  expect(roomFor(rows, 2 ** 20, timesAsLong * 2 ** 20)).toBe(room);
});
