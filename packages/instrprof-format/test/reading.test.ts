import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { concatBytes, decodeText, encodeText, toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import {
  functionsOf,
  openIndexedProfile,
  profileFormatOf,
  readProfile,
  readRawHeaders,
  writeIndexedProfile,
  writeTextProfile,
} from "../src/index.js";
import { CALLEE, CALLER, CALLER_SITES, handBuiltIndexed, handBuiltRaw } from "./hand-built.js";
import { CASES, fixture, merged, REFERENCED_CASES, recordOf, runsOf, text, textOf } from "./profiles.js";

const TARGETS = [8, 4].flatMap((pointerSize) => [true, false].map((littleEndian) => ({ pointerSize, littleEndian })));
const HAND_BUILT_RAW = textOf(readProfile(text(`:ir ${CALLER} ${CALLER_SITES} ${CALLEE}`)));
const handBuiltText = (version) => textOf(readProfile(text(`${CALLER} ${version >= 3 ? CALLER_SITES : ""} ${CALLEE}`)));
const countersOf = (profile) => Array.from(functionsOf(profile), ({ name, counters }) => `${name} ${counters}`).sort();

describe("raw", () => {
  test.each([4, 5, 6, 7, 8, 9, 10, 11])("version %d is read in both widths and byte orders", (version) => {
    for (const target of TARGETS) {
      const profile = readProfile(handBuiltRaw({ version, ...target }));
      expect(textOf(profile)).toBe(HAND_BUILT_RAW);
      expect(profile.binaryIds.map(decodeText)).toEqual(version >= 6 ? ["build-id"] : []);
    }
  });

  test.each(CASES.filter((name) => name.endsWith("-ir")))("%s has the calls that the program made", (name) => {
    const profile = merged(runsOf(name));
    expect(["credit", "debit", "post"].map((callee) => recordOf(profile, callee).counters[0])).toEqual([35n, 14n, 56n]);
    expect(recordOf(profile, "post").callSites[0].map(({ count }) => count)).toEqual([35n, 14n, 7n]);
  });

  test.each(["frontend", "mcdc"])("clang 23's %s profile equals clang 22's", (kind) => {
    expect(textOf(merged(runsOf(`llvm23-${kind}`)))).toBe(decodeText(fixture(`llvm22-${kind}/merged.proftext`)));
  });

  test("continuous mode has whole counters and says that it has no values", () => {
    const profile = merged(runsOf("llvm22-continuous"));
    expect(countersOf(profile)).toEqual(countersOf(merged(runsOf("llvm22-ir"))));
    expect(recordOf(profile, "post").callSites).toEqual([[]]);
    expect(profile.warnings.map(({ code }) => code)).toEqual(["no-value-data", "no-value-data"]);
  });

  test("profiles of other versions and widths may follow one another, after zeros", () => {
    const parts = ["llvm13-m32", "llvm22-continuous", "llvm22-ir"].map((name) => fixture(`${name}/a.profraw`));
    const file = concatBytes([parts[0], new Uint8Array(12), parts[1], parts[2]]);
    expect(readRawHeaders(file).map(({ version, pointerSize }) => `${version}/${pointerSize}`)).toEqual([
      "7/4",
      "10/8",
      "10/8",
    ]);
    expect(textOf(merged([file]))).toBe(textOf(merged(parts)));
    expect(countersOf(readProfile(file))).toEqual(parts.flatMap((part) => countersOf(readProfile(part))).sort());
  });

  test("a file cut anywhere is called truncated, or is said to lack its values", () => {
    const whole = fixture("llvm22-ir/a.profraw");
    const verdicts = [...whole.keys()].slice(1).map((length) => {
      try {
        return merged([whole.subarray(0, length)]).warnings[0]?.code;
      } catch (error) {
        return /^truncated: .*\d+.*\d+/.test(error.message) && error.code;
      }
    });
    expect(verdicts.filter((verdict) => verdict !== "truncated")).toEqual(["no-value-data"]);
  });

  test("an absurd counter costs only its function", () => {
    const profile = merged([handBuiltRaw({ version: 10, ...TARGETS[0], firstCounter: 2n ** 56n + 1n })]);
    expect(countersOf(profile)).toEqual(["callee 6"]);
    expect(profile.warnings).toMatchObject([{ code: "absurd-counter", functionName: "caller" }]);
  });

  test("records of another release than the header are refused", () => {
    const file = handBuiltRaw({ version: 7, ...TARGETS[0] }).with(8, 8);
    expect(thrownBy(() => readProfile(file))).toMatchObject({
      code: "malformed",
      remedy: expect.stringContaining("different LLVM releases"),
    });
  });
});

describe("indexed", () => {
  test.each([1, 2, 3, 4, 5, 6])("version %d is read", (version) => {
    expect(textOf(readProfile(handBuiltIndexed(version)))).toBe(handBuiltText(version));
  });

  test("one function is found even though another is damaged", () => {
    const file = fixture("llvm22-ir/merged.profdata");
    const count = Buffer.from(file).indexOf("credit") + "credit".length + 8;
    const damaged = file.fill(0xff, count, count + 4);
    expect(() => readProfile(damaged)).toThrow("truncated");
    const profile = openIndexedProfile(damaged);
    expect(profile.find("debit")).toMatchObject([{ name: "debit", counters: BigUint64Array.of(14n) }]);
    expect(profile.find("absent")).toEqual([]);
  });

  test("a large file is read from a source in small pieces", () => {
    const records = Array.from(
      { length: 20_000 },
      (_, i) => `name${i % 19_000} ${i} 2 ${i} 1 $1 ${i % 256} 1 1 1 1 8:${i}`,
    );
    const profile = merged([text(records.join(" "))]);
    const file = writeIndexedProfile(profile);
    const sizes = [];
    const read = (at, byteLength) => sizes.push(byteLength) && file.slice(at, at + byteLength);
    expect(textOf(readProfile({ byteLength: file.length, read }))).toBe(textOf(profile));
    expect(Math.max(...sizes)).toBeLessThan(file.length / 10);
  });

  test("a profile keeps its names when it is posted or spread", () => {
    const profile = readProfile(fixture("llvm22-ir/merged.profdata"));
    const spread = { ...profile, functions: { ...profile.functions, layout: { ...profile.functions.layout } } };
    for (const copy of [structuredClone(profile), spread])
      expect(writeIndexedProfile(copy)).toEqual(writeIndexedProfile(profile));
  });

  test("binary ids are kept", () => {
    const ids = (path) => readProfile(fixture(`llvm22-shared/${path}`)).binaryIds.map(toHex);
    expect(ids("merged.profdata")).toEqual(ids("a.profraw").sort());
    expect(ids("a.profraw")).toHaveLength(2);
  });
});

describe("text", () => {
  const clean = decodeText(fixture("llvm22-temporal/merged.proftext"));

  test("is read as people save it", () => {
    const saved = `\ufeff\r\n${clean.replaceAll("\n", " \r\n\r\n").replace(":ir", ":IR")}`;
    expect(textOf(readProfile(encodeText(saved)))).toBe(clean);
  });

  test("a hash takes any base, a Swift name is no bitmap, and a target splits at its last colon", () => {
    const profile = readProfile(text("f 0x1F 1 5 $s4main1gyyF 017 1 9 1 0 1 1 a.c:f:3"));
    expect(Array.from(functionsOf(profile), ({ name, hash }) => [name, hash])).toEqual([
      ["f", 31n],
      ["$s4main1gyyF", 15n],
    ]);
    expect(textOf(profile)).toContain("\na.c:f:3\n");
  });

  test.each([
    ["f 1 2 5", "truncated", 4],
    ["f 1 0", "malformed", 3],
    ["f 1 1 18446744073709551616", "malformed", 4],
    ["f 1 1 1,000", "malformed", 4],
    ["f 1 1 5 $1 0x100", "malformed", 6],
    ["f 1 1 0x5", "malformed", 4],
    ["f 08 1 5", "malformed", 2],
    ["f 1 1 5\u00a0", "malformed", 4],
    ["f 1 1 5 $08 1 1 5", "malformed", 5],
    ["f 1 1 5 $-1 1 1 5", "malformed", 5],
    [":new_flag f 1 1 5", "malformed", 1],
  ])("%j is %s at line %d", (fields, code, line) => {
    expect(thrownBy(() => readProfile(text(fields)))).toMatchObject({ code, line });
  });

  // Each field is spelt with a leading 0, which makes it octal in some places and not in others.
  const NUMBERS = `:ir :temporal_prof_traces 0x1 010 010 f, f 010 02 010 09 $02 010 0b11 01 01 01 01 010:010 g 0o7 1 1 $0x1 0XF`;

  test("each number has the radix that LLVM gives it", () => {
    const profile = readProfile(text(NUMBERS));
    expect([profile.traceStreamSize, profile.traces[0].weight]).toEqual([8, 8n]);
    expect([...functionsOf(profile)]).toMatchObject([
      {
        hash: 8n,
        counters: BigUint64Array.of(10n, 9n),
        bitmap: Uint8Array.of(8, 3),
        memorySizeSites: [[{ value: 10n, count: 10n }]],
      },
      { hash: 7n, bitmap: Uint8Array.of(15) },
    ]);
  });

  test.skipIf(lacks("llvm-profdata-22"))("llvm-profdata reads those numbers alike", () => {
    const path = join(scratchFolder(), "input");
    writeFileSync(path, text(NUMBERS));
    expect(run("llvm-profdata-22", ["merge", "--text", path, "-o", "-"])).toBe(textOf(merged([text(NUMBERS)])));
  });

  test("names that are not UTF-8 stay as they are", () => {
    const source = Uint8Array.of(0xe9, ...text(" 1 1 5"));
    expect(writeTextProfile(readProfile(writeIndexedProfile(readProfile(source))))[0]).toBe(0xe9);
  });
});

test.each([
  ["llvm22-ir/a.profraw", "raw", 12],
  ["llvm22-ir/merged.profdata", "indexed", 15],
])("%s of a later version is refused by number", (path, format, version) => {
  const file = fixture(path).with(8, version);
  expect(profileFormatOf(file)).toBe(format);
  expect(() => readProfile(file)).toThrow(`${format} profile version ${version} is not known`);
});

test.each(CASES)("damage to %s gives a result or a FormatError", (name) => {
  const references = REFERENCED_CASES.includes(name) ? ["merged.profdata", "merged.proftext"] : [];
  for (const original of ["a.profraw", ...references].map((file) => fixture(`${name}/${file}`))) {
    const mergeAndWrite = (damaged) => {
      const profile = merged([original, damaged], { allowMixedKinds: true });
      // What was accepted must come out as a file that can be read.
      const written = writeIndexedProfile(profile);
      expect(() => readProfile(written)).not.toThrow();
      writeTextProfile(readProfile(damaged));
    };
    expectOnlyFormatErrors(original, mergeAndWrite, 80);
  }
});

describe.skipIf(lacks("llvm-profdata-13", "llvm-profdata-14", "llvm-profdata-22"))(
  "LLVM reads the hand-built files alike",
  () => {
    function llvmText(release, bytes) {
      const path = join(scratchFolder(), "input");
      writeFileSync(path, bytes);
      return run(`llvm-profdata-${release}`, ["merge", "--text", path, "-o", "-"]);
    }

    test.each([
      [13, 7],
      [14, 8],
      [22, 10],
    ])("release %d, raw %d", (release, version) => {
      for (const target of TARGETS) {
        // Old releases forget to swap the functions' addresses, so they cannot name a big-endian call target.
        const expected =
          target.littleEndian || release > 14
            ? HAND_BUILT_RAW
            : HAND_BUILT_RAW.replace("callee:", "** External Symbol **:");
        expect(llvmText(release, handBuiltRaw({ version, ...target }))).toBe(expected);
      }
    });

    test.each([1, 2, 3, 4, 5, 6])("indexed %d", (version) => {
      expect(llvmText(22, handBuiltIndexed(version))).toBe(handBuiltText(version));
    });
  },
);
