// What the runtimes and linkers of other platforms write, made by reshaping files from Linux.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { concatBytes } from "@profkit/primitives";
import { lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { functionsOf, readProfile } from "../src/index.js";
import { handBuiltRaw } from "./hand-built.js";
import { CASES, fixture, merged, recordOf, runsOf, textOf } from "./profiles.js";

const HEADER_WORDS = { 7: 11, 8: 11, 9: 14, 10: 16, 11: 19 };
const COUNTERS_DELTA = { 7: 8, 8: 8, 9: 10, 10: 10, 11: 13 };
const RECORD_BYTES = { 7: [40, 48], 8: [40, 48], 9: [48, 64], 10: [48, 64], 11: [56, 72] };
const [NUM_DATA, NUM_COUNTERS, PADDING_AFTER_COUNTERS] = [3, 5, 6];

/** The parts of a little-endian file with one module. */
function opened(source) {
  const file = Buffer.from(source);
  const word = (index) => Number(file.readBigUInt64LE(8 * index));
  const version = file[8];
  const isWide = file[1] === 0x72;
  const recordBytes = RECORD_BYTES[version][Number(isWide)];
  const counterBytes = file[15] & 0x10 ? 1 : 8;
  const records = 8 * HEADER_WORDS[version] + word(2);
  const counters = records + recordBytes * word(NUM_DATA) + word(4);
  const add = (index, change) => file.writeBigUInt64LE(BigInt(word(index) + change), 8 * index);
  const end = counters + counterBytes * word(NUM_COUNTERS);
  return { file, word, add, version, isWide, recordBytes, counterBytes, records, counters, end };
}

/** The section starts 7 bytes before the first counter, and addresses are cut to 32 bits. */
function asOnWindows(source) {
  const { file, add, version, isWide, recordBytes, counterBytes, records, counters, end } = opened(source);
  const delta = 8 * COUNTERS_DELTA[version];
  file.writeBigUInt64LE(BigInt((file.readUInt32LE(delta) - 7) >>> 0), delta);
  if (version >= 9) file.writeUInt32LE(0, delta + 12);
  for (let at = records; isWide && at < counters; at += recordBytes) file.writeUInt32LE(0, at + 20);
  add(NUM_COUNTERS, 8 / counterBytes);
  const filler = counterBytes === 1 ? 0xff : 0;
  const parts = [file.subarray(0, counters), Buffer.alloc(7, filler), file.subarray(counters, end), Buffer.of(filler)];
  return concatBytes([...parts, file.subarray(end)]);
}

describe("Windows' counters, which lie 7 past a multiple of 8", () => {
  test.each(CASES.filter((name) => name !== "llvm22-shared"))("%s, over enough runs to reuse the layout", (name) => {
    const runs = [...runsOf(name), ...runsOf(name)];
    const [expected, actual] = [merged(runs), merged(runs.map(asOnWindows))];
    expect(textOf(actual)).toBe(textOf(expected));
    expect(actual.warnings).toEqual(expected.warnings);
    expect(textOf(readProfile(asOnWindows(runs[0])))).toBe(textOf(readProfile(runs[0])));
  });

  test.skipIf(lacks("llvm-profdata-22"))("LLVM reads the reshaped file alike", () => {
    const file = asOnWindows(fixture("llvm22-frontend/a.profraw"));
    const path = join(scratchFolder(), "input");
    writeFileSync(path, file);
    expect(run("llvm-profdata-22", ["merge", "--text", path, "-o", "-"])).toBe(textOf(merged([file])));
  });

  test("one record that is out of step with the others is refused", () => {
    const { file, records } = opened(fixture("llvm22-ir/a.profraw"));
    file[records + 64 + 16] ^= 1;
    expect(() => readProfile(file)).toThrow("its counters cannot be at");
  });
});

test("the page padding of macOS' continuous mode is passed over", () => {
  const source = fixture("llvm22-mcdc/a.profraw");
  const { file, add, counters, end } = opened(source);
  add(4, 4000);
  add(PADDING_AFTER_COUNTERS, 4000);
  const [before, section, after] = [file.subarray(0, counters), file.subarray(counters, end), file.subarray(end)];
  const padded = concatBytes([before, new Uint8Array(4000), section, new Uint8Array(4000), after]);
  expect(textOf(merged([padded]))).toBe(textOf(merged([source])));
});

test("a buffer with no value data and room to spare gives its counters", () => {
  const source = fixture("llvm22-continuous/a.profraw");
  const profile = merged([concatBytes([source, new Uint8Array(1001)])]);
  expect(textOf(profile)).toBe(textOf(merged([source])));
  expect(profile.warnings).toMatchObject([{ code: "no-value-data", remedy: expect.stringContaining("buffer API") }]);
});

describe("several records for one counter", () => {
  /** Repeats a record after the last. Pointers count from their record, and the counters move up. */
  function withRepeat(source, row, valueBlock = []) {
    const { file, add, word, records, counters } = opened(source);
    const copy = Buffer.from(file.subarray(records + 64 * row, records + 64 * row + 64));
    copy.writeBigInt64LE(copy.readBigInt64LE(16) - BigInt(64 * (word(NUM_DATA) - row)), 16);
    add(NUM_DATA, 1);
    return concatBytes([file.subarray(0, counters), copy, file.subarray(counters), Uint8Array.from(valueBlock)]);
  }
  const plain = handBuiltRaw({ version: 10, pointerSize: 8, littleEndian: true });

  test("count it once, in each run", () => {
    const file = withRepeat(plain, 1);
    expect(textOf(merged([file, file, file]))).toBe(textOf(merged([plain, plain, plain])));
    expect([...functionsOf(readProfile(file))]).toHaveLength(2);
  });

  test("keep the values of each", () => {
    const caller = recordOf(merged([withRepeat(plain, 0, plain.subarray(-40))]), "caller");
    expect([caller.counters[0], caller.callSites[0][0].count]).toEqual([7n, 12n]);
  });
});

describe("counters that no record claims", () => {
  const source = handBuiltRaw({ version: 10, pointerSize: 8, littleEndian: true });
  const withSpare = (count) => {
    const { file, add, end } = opened(source);
    add(NUM_COUNTERS, 1);
    return concatBytes([file.subarray(0, end), Uint8Array.of(count, 0, 0, 0, 0, 0, 0, 0), file.subarray(end)]);
  };

  test("are mentioned if they counted something", () => {
    expect(merged([withSpare(0)]).warnings).toEqual([]);
    expect(merged([withSpare(9)]).warnings).toMatchObject([{ code: "data-dropped", remedyCode: "correlate-the-rest" }]);
  });

  test("go to the functions that the binary knows", () => {
    const correlate = ({ claimedCounterBytes: counterOffset }) => [
      { name: Buffer.from("other"), hash: 1n, counterOffset, counterCount: 1, bitmapOffset: 0, bitmapByteLength: 0 },
    ];
    const profile = merged([withSpare(9), withSpare(2)], { correlate });
    expect(["caller", "other"].map((name) => recordOf(profile, name).counters[0])).toEqual([14n, 11n]);
    expect(profile.warnings).toEqual([]);
  });
});

describe("a refusal names its cause", () => {
  test.each([
    ["llvm22-ir", 11, 10],
    ["llvm22-ir", 8, 10],
    ["llvm18-ir", 10, 9],
    ["llvm14-ir", 10, 8],
    ["llvm13-ir", 8, 7],
    ["llvm23-ir", 10, 11],
  ])("%s under version %d", (name, stated, real) => {
    expect(thrownBy(() => readProfile(fixture(`${name}/a.profraw`).with(8, stated)))).toMatchObject({
      message: `the header says raw version ${stated}, but the data is laid out as version ${real}`,
      remedy: expect.stringContaining("runtime"),
    });
  });

  test("a first record of zeros", () => {
    const { file, records } = opened(fixture("llvm22-ir/a.profraw"));
    expect(thrownBy(() => readProfile(file.fill(0, records, records + 64)))).toMatchObject({
      message: expect.stringContaining("zeros where record 0 should be"),
      byteOffset: records,
    });
  });

  test("the section in which a file ends", () => {
    const whole = fixture("llvm22-mcdc/a.profraw");
    const parts = [...whole.keys()].slice(8).map((length) => thrownBy(() => readProfile(whole.subarray(0, length))));
    expect([...new Set(parts.map(({ message }) => message.split("ends in the ")[1]))]).toEqual([
      "header",
      "binary ids",
      "function records",
      "counters",
      "MC/DC bitmaps",
      "names",
    ]);
  });

  test.each([4, 8, 12, 16])("damage at byte %d of a value block with no values", (offset) => {
    const file = handBuiltRaw({ version: 10, pointerSize: 8, littleEndian: true });
    const empty = file.slice(0, -16).with(-24, 24).with(-8, 0);
    expect(recordOf(readProfile(empty), "caller").callSites).toEqual([[]]);
    expect(thrownBy(() => readProfile(empty.with(offset - 24, 99)))).toMatchObject({ code: "malformed" });
  });
});
