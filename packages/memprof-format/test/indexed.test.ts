import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ProfileMerger, streamIndexedProfile } from "@profkit/instrprof-format";
import { expectOnlyFormatErrors, lacks, PROPERTY_RUNS, run, scratchFolder, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  framesOfStack,
  heapYamlLines,
  listContexts,
  openIndexedHeapProfile,
  planHeapWrite,
  readHeapYaml,
  sumTotals,
  writeHeapSection,
  writeIndexedHeapProfile,
} from "../src/index.js";
import { frameIds } from "../src/indexed/frame-ids.js";
import { buildRadixTree } from "../src/indexed/radix-tree.js";
import { anySites, fixture, fromYaml, PANTRY, profileOf, recordsOf, symbolized, textOf } from "./samples.js";

const read = (bytes) => openIndexedHeapProfile(bytes).readAll();

const FILES = [
  ["llvm16/v0.profdata", 0],
  ["llvm19-histogram/v0.profdata", 0],
  ["llvm19-histogram/v1.profdata", 1],
  ["llvm22/v2.profdata", 2],
  ["llvm22/v3.profdata", 3],
  ["llvm22/v4.profdata", 4],
  ["llvm22/v4-full.profdata", 4],
];

/** A version 3 file and a view of its radix array. */
function withRadixArray() {
  const file = fixture("llvm22/v3.profdata");
  const section = Number(file.readBigUInt64LE(40));
  const [start, end] = [8, 16].map((at) => Number(file.readBigUInt64LE(section + at)));
  return { file, array: file.subarray(start, end), length: (end - start) / 4 };
}

describe("reading", () => {
  test.each(FILES)("%s counts each allocation once", (path, version) => {
    const reader = openIndexedHeapProfile(fixture(path));
    const profile = reader.readAll();
    expect(reader.version).toBe(version);
    expect(profile.records.allocSiteContext.length).toBeGreaterThan(PANTRY.contexts);
    expect(profile.contexts.length).toBe(PANTRY.contexts);
    expect(sumTotals(listContexts(profile))).toMatchObject({ allocations: PANTRY.allocations, bytes: PANTRY.bytes });
  });

  test.each(["llvm22", "annotated"])("%s prints as llvm-profdata prints it", (folder) => {
    expect(textOf(heapYamlLines(read(fixture(`${folder}/v4.profdata`))))).toBe(fixture(`${folder}/v4.yaml`).toString());
  });

  test("a field outside the schema is unknown, not zero", () => {
    expect(sumTotals(listContexts(read(fixture("llvm22/v4.profdata")))).untouchedBytes).toBeUndefined();
    expect(sumTotals(listContexts(read(fixture("llvm22/v4-full.profdata")))).untouchedBytes).toBe(5096n);
  });

  test.each(FILES)("%s gives one function without the rest", (path) => {
    const reader = openIndexedHeapProfile(fixture(path));
    const cellar = reader.readFunction("_Z6cellarv");
    expect(listContexts(cellar).map(({ totals }) => totals.bytes)).toEqual([1000n]);
    expect(cellar.frames.length).toBe(4);
    expect(recordsOf(reader.readAll())).toContain(recordsOf(cellar)[0]);
    expect(reader.readFunction(1n)).toBeUndefined();
  });

  test("a newer version is refused by number", () => {
    const file = fixture("llvm22/v4.profdata");
    file[Number(file.readBigUInt64LE(40))] = 5;
    expect(thrownBy(() => read(file))).toMatchObject({ code: "unsupported-version" });
  });

  test.each([...FILES, ["annotated/v4.profdata"]])("damage to %s only gives a FormatError", (path) => {
    expectOnlyFormatErrors(fixture(path), (bytes) => textOf(heapYamlLines(read(bytes))), 300);
  });

  test("any radix element may become any jump or index", () => {
    const { length } = withRadixArray();
    const values = [-(2 ** 31), -length, -3, -2, -1, 0, 5, length, 16_384, 2 ** 31 - 1];
    const outcomes = new Set();
    for (let element = 0; element < length; element++) {
      for (const value of values) {
        const { file, array } = withRadixArray();
        array.writeInt32LE(value, 4 * element);
        try {
          listContexts(read(file));
        } catch (error) {
          expect(error.name).toBe("FormatError");
          outcomes.add(error.message.replace(/\d+/g, "N"));
        }
      }
    }
    expect(outcomes).toContain("a jump in the call stack array lands on a jump");
    expect(outcomes).toContain("a call stack reaches element N of an array of N");
    expect(outcomes).toContain("a call stack uses frame N of N");
  });
});

describe("writing", () => {
  test.each([
    ["v3.profdata", { version: 3 }],
    ["v4.profdata", { version: 4 }],
    ["v4-full.profdata", { version: 4, fullSchema: true }],
  ])("%s has the bytes of llvm-profdata's", (name, options) => {
    const ours = writeIndexedHeapProfile(symbolized("llvm22").profile, { ...options, llvmRelease: 22 });
    expect(Buffer.from(ours)).toEqual(fixture(`llvm22/${name}`));
  });

  test("callee GUIDs and a data-access profile get version 4, with the bytes of llvm-profdata's", () => {
    const ours = writeIndexedHeapProfile(readHeapYaml(fixture("annotated/source.yaml")), { llvmRelease: 22 });
    expect(Buffer.from(ours)).toEqual(fixture("annotated/v4.profdata"));
  });

  test.skipIf(lacks("llvm-profdata-22"))("any tree of stacks has the bytes of llvm-profdata's", () => {
    const cwd = scratchFolder();
    const check = (lists) => {
      const profile = profileOf(lists.flat());
      const yaml = textOf(heapYamlLines(profile));
      writeFileSync(join(cwd, "in"), yaml);
      run("llvm-profdata-22", ["merge", "--memprof-version=3", "in", "-o", "out"], { cwd });
      const ours = writeIndexedHeapProfile(fromYaml(yaml), { version: 3, llvmRelease: 22 });
      expect(Buffer.from(ours)).toEqual(readFileSync(join(cwd, "out")));
    };
    fc.assert(fc.property(fc.array(anySites, { minLength: 1, maxLength: 6 }), check), {
      ...PROPERTY_RUNS,
      numRuns: 20,
    });
  });

  test("an older version says what it drops", () => {
    const { dropped } = planHeapWrite(read(fixture("annotated/v4.profdata")), { version: 3 });
    expect(dropped).toEqual(["callee GUIDs", "data-access profile"]);
  });

  test.each([
    [15, 8, 0, 19],
    [16, 9, 0, 25],
    [18, 11, 0, 25],
    [19, 12, 3, 4],
    [undefined, 12, 3, 4],
  ])("LLVM %s gets container %i, version %i and %i fields", (llvmRelease, containerVersion, version, fields) => {
    const reader = openIndexedHeapProfile(writeIndexedHeapProfile(symbolized("llvm22").profile, { llvmRelease }));
    expect(reader).toMatchObject({ containerVersion, version, schema: { length: fields } });
  });

  test.each([{ version: 1 }, { version: 4, llvmRelease: 20 }, { version: 0, llvmRelease: 20 }, { llvmRelease: 14 }])(
    "%o is refused",
    (options) => expect(() => writeIndexedHeapProfile(symbolized("llvm22").profile, options)).toThrow(RangeError),
  );

  test("a profile with no densities is not passed off as one in which all are 0", () => {
    const { profile } = symbolized("llvm14");
    expect(thrownBy(() => writeIndexedHeapProfile(profile))).toMatchObject({ code: "missing" });
    expect(recordsOf(read(writeIndexedHeapProfile(profile, { llvmRelease: 15 })))).toEqual(recordsOf(profile));
  });

  test("an array that outgrows its ids is refused", () => {
    const { stacks, frames } = symbolized("llvm22").profile;
    const build = (limit) => buildRadixTree(stacks, new Uint8Array(stacks.length).fill(1), frameIds(frames), limit);
    const { length } = build(undefined).elements;
    expect(build(length).elements).toHaveLength(length);
    expect(thrownBy(() => build(length - 1))).toMatchObject({ code: "limit" });
  });

  test("a hash bucket that is too full is refused before any of a stream is written", () => {
    const length = 65_536;
    const none = new Uint32Array(length + 1);
    const profile = profileOf([{ frames: [{ name: "f" }], block: {} }]);
    const guid = new BigUint64Array(length).map((_, row) => BigInt(row) << 32n);
    const records = { ...profile.records, length, guid, allocSiteStart: none, callSiteStart: none };
    const stream = streamIndexedProfile(new ProfileMerger().view(), {
      version: 12,
      writeMemProf: (out, later) => writeHeapSection(out, { ...profile, records }, {}, later),
    });
    const pieces = [];
    expect(thrownBy(() => stream((piece) => pieces.push(piece)))).toMatchObject({ code: "limit" });
    expect(pieces).toEqual([]);
  });

  test("a stack may have 16,384 frames, and a version that would list it too often is refused", () => {
    const deep = (depth) => profileOf([{ frames: Array(depth).fill({ name: "f" }), block: {} }]);
    expect(thrownBy(() => deep(16_385))).toMatchObject({ code: "limit" });
    const profile = read(writeIndexedHeapProfile(deep(16_384)));
    const records = {
      ...profile.records,
      allocSiteStart: Uint32Array.of(0, 20_000),
      allocSiteContext: new Uint32Array(20_000),
    };
    expect(thrownBy(() => writeIndexedHeapProfile({ ...profile, records }, { version: 0 }))).toMatchObject({
      code: "limit",
    });
  });

  test.each([0, 2, 3, 4])("version %i keeps every site, and each allocation still counts once", (version) => {
    const stacksOf = (profile) => recordsOf(profile).map((text) => text.match(/Function.*|TotalSize.*|AllocCount.*/g));
    const check = (sites) => {
      const profile = profileOf(sites);
      const reread = read(writeIndexedHeapProfile(profile, { version }));
      expect(stacksOf(reread)).toEqual(stacksOf(profile));
      expect(sumTotals(listContexts(reread)).bytes).toBe(sites.reduce((sum, { block }) => sum + block.TotalSize, 0n));
    };
    fc.assert(fc.property(anySites, check), { ...PROPERTY_RUNS, numRuns: 80 });
  });
});

describe("a data-access profile", () => {
  const withAccesses = (records) => ({
    ...read(fixture("llvm22/v4.profdata")),
    dataAccess: { records, coldSymbols: [], coldStringHashes: [] },
  });
  const rewritten = (profile) => read(writeIndexedHeapProfile(profile, { version: 4 }));

  test("that lists nothing reads back as absent, from either form", () => {
    expect(rewritten(withAccesses([])).dataAccess).toBeUndefined();
    const yaml = Buffer.from([...heapYamlLines(withAccesses([]))].join("\n"));
    expect(readHeapYaml(yaml).dataAccess).toBeUndefined();
  });

  test("that lists a symbol twice is refused", () => {
    const record = { symbol: "labels", accessCount: 2n ** 63n, locations: [] };
    expect(() => rewritten(withAccesses([record, record]))).toThrow("two data-access records");
  });
});

test("access counts that version 0 only fills in stay unknown", () => {
  const viaVersion0 = (name) => {
    const bytes = writeIndexedHeapProfile(read(fixture(`llvm22/${name}.profdata`)), { llvmRelease: 16 });
    return sumTotals(listContexts(read(bytes))).untouchedBytes;
  };
  const { untouchedBytes } = sumTotals(listContexts(symbolized("llvm22").profile));
  expect([viaVersion0("v4"), viaVersion0("v4-full")]).toEqual([undefined, untouchedBytes]);
});

test("a stack that is not in the table is refused", () => {
  const { stacks } = read(fixture("llvm22/v4.profdata"));
  for (const row of [-1, 0.5, stacks.length]) expect(() => framesOfStack(stacks, row)).toThrow(RangeError);
});

test.each(FILES)("%s joined to itself is refused", (name) => {
  const bytes = fixture(name);
  expect(thrownBy(() => read(Buffer.concat([bytes, bytes])))).toMatchObject({
    code: "malformed",
    byteOffset: bytes.length,
  });
});
