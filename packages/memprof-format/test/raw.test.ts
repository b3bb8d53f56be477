import { concatBytes, decodeText, encodeText, toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import {
  HeapSymbolizer,
  hasAbsoluteLines,
  listContexts,
  openIndexedHeapProfile,
  rawPrintoutLines,
  readHeapProfile,
  readRawHeapProfile,
  sumTotals,
} from "../src/index.js";
import { binary, contextOfSize, fixture, PANTRY, recordsOf, symbolized, textOf } from "./samples.js";

const namesOf = (context) => context.frames.map(({ name }) => name);

describe("reading", () => {
  test.each([
    ["llvm14", "app", 1],
    ["llvm16", "app", 2],
    ["llvm16-pie", "app", 2],
    ["llvm19-histogram", "app.debug", 4],
    ["llvm22", "app", 5],
    ["llvm22-no-build-id", "app", 5],
  ])("%s gives what the program allocated", (folder, name, version) => {
    const { raw, profile } = symbolized(folder, { binaries: [name] });
    expect(raw.dumps.map((dump) => dump.version)).toEqual([version]);
    expect(sumTotals(listContexts(profile))).toMatchObject({ allocations: PANTRY.allocations, bytes: PANTRY.bytes });
    expect(contextOfSize(profile, 1000).frames).toMatchObject([
      { name: "_Z3tinv", line: 25, lineOffset: 0, isInline: true },
      { name: "_Z5cratev", line: 26, isInline: true },
      { name: "_Z6cellarv", line: 27, isInline: false },
      { name: "main", line: 46, lineOffset: 2, isInline: false },
    ]);
  });

  test("version 3 is version 4 without the histogram fields", () => {
    const newer = fixture("llvm22/app.memprofraw");
    const [blocksAt, stacksAt] = [32, 40].map((at) => Number(newer.readBigUInt64LE(at)));
    const count = Number(newer.readBigUInt64LE(blocksAt));
    const older = Buffer.from(newer).fill(0, blocksAt + 8, stacksAt);
    older.writeBigUInt64LE(3n, 8);
    for (let i = 0; i < count; i++)
      newer.copy(older, blocksAt + 8 + 140 * i, blocksAt + 8 + 152 * i, blocksAt + 148 + 152 * i);
    const { AccessHistogram: _, AccessHistogramSize: __, ...shared } = readRawHeapProfile(newer).dumps[0].blocks.fields;
    expect(readRawHeapProfile(older).dumps[0].blocks.fields).toEqual(shared);
  });

  test.each([
    ["llvm19-histogram", "app.debug"],
    ["llvm22-histogram", "app"],
  ])("%s counts the accesses to each 8 bytes", (folder, name) => {
    const { profile } = symbolized(folder, { binaries: [name] });
    const { row } = contextOfSize(profile, 3200);
    expect([...profile.contexts.histograms.get(row)]).toEqual([800n, 800n, 800n, 800n]);
  });

  test("a 16-bit histogram cell has an exponent", () => {
    const bytes = fixture("llvm22-histogram/app.memprofraw");
    bytes.writeUInt16LE(0x39ea, Number(bytes.readBigUInt64LE(32)) + 8 + 152);
    expect(readRawHeapProfile(bytes).dumps[0].blocks.histograms.get(0)[0]).toBe(20_304n);
  });

  test("the printout is llvm-profdata's", () => {
    const { raw, profile } = symbolized("llvm22-histogram");
    expect(textOf(rawPrintoutLines(raw, profile))).toBe(fixture("llvm22-histogram/raw.yaml").toString());
  });

  test("two dumps of a process add up, and a block that was alive at both counts twice", () => {
    const { raw, profile } = symbolized("llvm22", { raw: "two-dumps.memprofraw" });
    expect(raw.dumps).toHaveLength(2);
    expect(sumTotals(listContexts(profile)).bytes).toBe(PANTRY.bytes + 4096n + 1000n);
  });

  test("one file may hold processes that were loaded at different addresses", () => {
    const bytes = concatBytes([fixture("llvm22/app.memprofraw"), fixture("llvm22/second.memprofraw")]);
    const { profile } = readHeapProfile(bytes, { symbolizer: new HeapSymbolizer([binary("llvm22/app")]) });
    expect(profile.contexts.length).toBe(PANTRY.contexts);
    expect(sumTotals(listContexts(profile)).bytes).toBe(2n * PANTRY.bytes);
  });

  test("damage is named", () => {
    const bytes = fixture("llvm22/app.memprofraw");
    const errorOf = (damaged) => thrownBy(() => readRawHeapProfile(damaged));
    expect(errorOf(bytes.subarray(0, 999))).toMatchObject({
      code: "truncated",
      message: expect.stringContaining(`needs ${bytes.length} bytes but 999`),
    });
    expect(errorOf(concatBytes([bytes, encodeText("done\n")]))).toMatchObject({
      code: "malformed",
      byteOffset: bytes.length,
    });
    expect(errorOf(Buffer.from(bytes).fill(6, 8, 9))).toMatchObject({ code: "unsupported-version", byteOffset: 8 });
  });

  test("a stack that is far deeper than the runtime keeps is refused", () => {
    const bytes = Buffer.concat([fixture("llvm22/app.memprofraw"), Buffer.alloc(9000)]);
    bytes.writeBigUInt64LE(BigInt(bytes.length), 16);
    bytes.writeBigUInt64LE(1025n, Number(bytes.readBigUInt64LE(40)) + 16);
    expect(thrownBy(() => readRawHeapProfile(bytes))).toMatchObject({ code: "limit" });
  });

  test.each(["llvm16", "llvm22", "llvm22-histogram"])("damage to %s only gives a FormatError", (folder) => {
    const symbolizer = new HeapSymbolizer([binary(`${folder}/app`)]);
    const read = (bytes) => listContexts(readHeapProfile(bytes, { symbolizer }).profile);
    expectOnlyFormatErrors(fixture(`${folder}/app.memprofraw`), read, 400);
  });
});

describe("symbolizing", () => {
  test("names are canonical by the rule of the release", () => {
    const leaves = (llvmRelease) => {
      const { profile } = symbolized("llvm22", { llvmRelease });
      return [500, 600].map((bytes) => contextOfSize(profile, bytes).frames[0].name);
    };
    expect(leaves(undefined)).toEqual(["xyz", "half"]);
    expect(leaves(17)).toEqual(["xyz", "half.part.4"]);
    // The first 8 bytes of MD5("xyz").
    expect(contextOfSize(symbolized("llvm22").profile, 500).frames[0].guid).toBe(0x78f811096fb36fd1n);
  });

  test("the records are those of LLVM 16", () => {
    const reference = openIndexedHeapProfile(fixture("llvm16/v0.profdata")).readAll();
    expect(recordsOf(symbolized("llvm16", { llvmRelease: 16 }).profile)).toEqual(recordsOf(reference));
  });

  test("a shared library counts when it is given, and is reported when it is not", () => {
    const both = symbolized("llvm22-shared", { binaries: ["libshelf.so", "app"] });
    expect(namesOf(contextOfSize(both.profile, 700))).toEqual(["_Z6shelvej", "main"]);
    expect(both.attribution.gaps.filter(({ fate }) => fate === "moved")).toEqual([]);

    const alone = symbolized("llvm22-shared");
    const buildId = toHex(binary("llvm22-shared/libshelf.so").object.buildId);
    expect(namesOf(contextOfSize(alone.profile, 700))).toEqual(["main"]);
    expect(alone.attribution.gaps).toContainEqual({
      fate: "moved",
      reason: "no-binary",
      binary: buildId,
      allocations: 1n,
      bytes: 700n,
    });
  });

  test("what is kept and what is lost add up to the raw file", () => {
    const { profile, attribution } = symbolized("llvm22-shared", { binaries: ["libshelf.so"] });
    const lost = attribution.gaps.filter(({ fate }) => fate === "lost").reduce((sum, gap) => sum + gap.bytes, 0n);
    expect(sumTotals(listContexts(profile)).bytes).toBe(700n);
    expect(lost + 700n).toBe(attribution.bytes);
  });

  test("a wrong binary is refused with both build ids, even beside a right library", () => {
    const [right, wrong] = ["llvm22-shared/app", "llvm22/app"].map((path) => toHex(binary(path).object.buildId));
    const error = thrownBy(() => symbolized("llvm22-shared", { binaries: ["libshelf.so", "../llvm22/app"] }));
    expect(error).toMatchObject({ code: "mismatch", message: expect.stringMatching(`${right}.*${wrong}`) });
  });

  test("without build ids, a binary whose code has another size is refused", () => {
    expect(thrownBy(() => symbolized("llvm22-no-build-id", { binaries: ["../llvm22-shared/app"] }))).toMatchObject({
      code: "mismatch",
    });
    expect(thrownBy(() => symbolized("llvm16", { binaries: ["../llvm19-histogram/app.debug"] }))).toMatchObject({
      code: "mismatch",
    });
  });

  test("no binary at all is an error of its own", () => {
    expect(thrownBy(() => symbolized("llvm22", { binaries: [] }))).toMatchObject({ code: "missing" });
  });

  test("the runtime's own frames are dropped", () => {
    const app = binary("llvm22/app");
    const framesAt = (address) =>
      app.dwarf
        .framesAt(address)
        .map((frame) => (frame.line === 18 ? { ...frame, file: "lib/memprof_new_delete.cpp" } : frame));
    const symbolizer = new HeapSymbolizer([{ ...app, dwarf: { ...app.dwarf, framesAt } }]);
    const { profile, attribution } = readHeapProfile(fixture("llvm22/app.memprofraw"), { symbolizer });
    expect(namesOf(contextOfSize(profile, 4096))).toEqual(["_Z8preservev", "main"]);
    expect(attribution.gaps.map(({ fate }) => fate)).not.toContain("moved");
  });

  test("each address is symbolized once for all profiles", () => {
    const app = binary("llvm22/app");
    const asked = [];
    const framesAt = (address) => asked.push(address) && app.dwarf.framesAt(address);
    const symbolizer = new HeapSymbolizer([{ ...app, dwarf: { ...app.dwarf, framesAt } }]);
    for (const name of ["app", "second"]) readHeapProfile(fixture(`llvm22/${name}.memprofraw`), { symbolizer });
    expect(asked.length).toBeGreaterThan(PANTRY.contexts);
    expect(new Set(asked).size).toBe(asked.length);
  });

  test("an indexed profile gets the same names and lines from the binary", () => {
    const indexed = openIndexedHeapProfile(fixture("llvm22/v3.profdata")).readAll();
    const named = new HeapSymbolizer([binary("llvm22/app")]).nameFrames(indexed);
    for (const bytes of [1000, 700, 500, 4096]) {
      expect(contextOfSize(named, bytes).frames).toEqual(contextOfSize(symbolized("llvm22").profile, bytes).frames);
    }
  });

  test("functions of one name in different files are given no file", () => {
    const app = binary("llvm22/app");
    // As if every frame were at one line of a function of one name, in these files by turns.
    function sourcesIn(...files) {
      let turn = 0;
      const described = { name: encodeText("make"), declFile: "", declLine: 1 };
      const framesAt = () => [{ function: described, file: files[turn++ % files.length], line: 2, column: 1 }];
      const symbolizer = new HeapSymbolizer([{ ...app, dwarf: { ...app.dwarf, framesAt } }]);
      return readHeapProfile(fixture("llvm22/app.memprofraw"), { symbolizer }).profile.frames.source;
    }
    expect(sourcesIn("a.c", "b.c")).toEqual([{ name: "make" }]);
    expect(sourcesIn("a.c", "x/../a.c")).toEqual([{ name: "make", file: "a.c", line: 2 }]);
  });

  test.each([
    ["../other.cpp", 0, false],
    ["pantry.cpp", 7, false],
    ["/elsewhere/pantry.cpp", 0, true],
  ])("a second main in %s, %i lines down, leaves an indexed frame its file: %s", (declFile, moved, keepsFile) => {
    const app = binary("llvm22/app");
    const main = [...app.dwarf.functions()].find(({ name }) => decodeText(name) === "main");
    const functions = () => [main, { ...main, declFile, declLine: main.declLine + moved }];
    const indexed = openIndexedHeapProfile(fixture("llvm22/v3.profdata")).readAll();
    const { frames } = new HeapSymbolizer([{ ...app, dwarf: { ...app.dwarf, functions } }]).nameFrames(indexed);
    const source = frames.source.find((known) => known !== undefined);
    expect([source.name, source.file !== undefined]).toEqual(["main", keepsFile]);
  });

  test("-gmlt alone is recognized", () => {
    expect(hasAbsoluteLines(symbolized("llvm22-gmlt").profile)).toBe(true);
    expect(hasAbsoluteLines(symbolized("llvm22").profile)).toBe(false);
  });
});

test("with everyByte, code with no debug info is named by its symbol or its offset, and no byte is left out", () => {
  const raw = readRawHeapProfile(fixture("llvm22/app.memprofraw"));
  const app = binary("llvm22/app");
  const total = (column) => column.reduce((sum, bytes) => sum + bytes);
  const withSymbols = (symbolAt) => {
    const binary = { ...app, dwarf: { framesAt: () => [], functions: () => [] }, symbolAt };
    return new HeapSymbolizer([binary], { everyByte: true }).symbolize(raw).profile;
  };
  const [named, unnamed] = [withSymbols(() => "symbol"), withSymbols(undefined)];
  for (const { contexts } of [named, unnamed]) {
    expect(total(contexts.fields.TotalSize)).toBe(total(raw.dumps[0].blocks.fields.TotalSize));
  }
  expect(named.frames.source).toContainEqual({ name: "symbol", library: "app" });
  const { name, libraryOffset } = unnamed.frames.source.findLast((source) => source.library === "app");
  expect(name).toBe(`app+0x${libraryOffset.toString(16)}`);
  expect(
    unnamed.frames.source.some((each) => each.library === "app" && app.dwarf.framesAt(each.libraryOffset).length > 0),
  ).toBe(true);
});

test("hintFieldsOnly keeps those four fields, with the same values", () => {
  const bytes = fixture("llvm22/app.memprofraw");
  const { AllocCount, TotalSize, TotalLifetime, TotalLifetimeAccessDensity } =
    readRawHeapProfile(bytes).dumps[0].blocks.fields;
  const { fields } = readRawHeapProfile(bytes, { hintFieldsOnly: true }).dumps[0].blocks;
  expect(fields).toEqual({ AllocCount, TotalSize, TotalLifetime, TotalLifetimeAccessDensity });
});
