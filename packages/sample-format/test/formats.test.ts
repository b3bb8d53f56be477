import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { nameHash } from "@profkit/llvm-support";
import { expectOnlyFormatErrors, lacks, PROPERTY_RUNS, run, scratchFolder, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  flattenSamples,
  isSampleProfile,
  nestContexts,
  readSampleProfile,
  readSampleSections,
  sampleFormatOf,
  writeSampleProfile,
} from "../src/index.js";
import { asText, bytesOf, parse, pathOf, textOf } from "./fixtures.js";

const MAX = 2n ** 64n - 1n;
const FILES = ["flat", "contexts", "nested"].flatMap((stem) => [`${stem}.proftext`, `${stem}.extbinary`]);
const LINE_FILES = ["lines.proftext", "lines.binary", "lines-compressed.extbinary", "vtables-split.extbinary"];

const name = fc.constantFrom("f", "_Z1gv", "h.__uniq.7", "ns::café<a, b>", "a.c:local");
const count = fc.oneof(fc.bigInt(0n, 300n), fc.bigInt(2n ** 48n, 2n ** 54n));
const location = fc.tuple(fc.nat(3), fc.constantFrom("", "", ".1", ".4000000000")).map((parts) => parts.join(""));
const bodyLine = fc.tuple(
  location,
  count,
  fc.uniqueArray(fc.tuple(name, count), { maxLength: 3, selector: ([target]) => target }),
);
function linesAt(depth) {
  const indent = " ".repeat(depth);
  const inlinees =
    depth < 3 ? fc.array(fc.tuple(location, name, count, linesAt(depth + 1)), { maxLength: 2 }) : fc.constant([]);
  return fc
    .tuple(fc.array(bodyLine, { maxLength: 3 }), inlinees)
    .map(([body, inlined]) =>
      [
        ...body.map(
          ([at, samples, targets]) =>
            `${indent}${at}: ${samples}${targets.map((target) => ` ${target.join(":")}`).join("")}\n`,
        ),
        ...inlined.map(([at, callee, total, lines]) => `${indent}${at}: ${callee}:${total}\n${lines}`),
        `${indent}!CFGChecksum: ${MAX}\n`,
      ].join(""),
    );
}
/** Unsorted, with functions, locations and inlinees that repeat. */
const profileText = fc
  .array(fc.tuple(name, count, count, linesAt(1)), { minLength: 1, maxLength: 4 })
  .map((functions) => functions.map(([title, total, head, lines]) => `${title}:${total}:${head}\n${lines}`).join(""));

describe("reading", () => {
  test.each([...FILES, ...LINE_FILES])("%s holds what LLVM's text of it does", (file) => {
    expect(sampleFormatOf(bytesOf(file))).toBe(file.split(".")[1].replace("prof", ""));
    expect(asText(readSampleProfile(bytesOf(file)))).toBe(textOf(`${file.match(/^[a-z]+/)[0]}.proftext`));
  });

  test("fills the model", () => {
    const profile = parse("[main:2.1 @ f]:9:3\n 4: 5 b:1 a:4\n !CFGChecksum: 77\n !Attributes: 1\n");
    expect(profile).toMatchObject({ probeBased: true, contextSensitive: true, preInlined: false, md5Names: false });
    expect(profile.functions).toEqual([
      {
        name: "f",
        callers: [{ name: "main", line: 2, discriminator: 1 }],
        total: 9n,
        head: 3n,
        checksum: 77n,
        attributes: 1,
        body: [
          {
            line: 4,
            discriminator: 0,
            count: 5n,
            targets: [
              { name: "a", count: 4n },
              { name: "b", count: 1n },
            ],
          },
        ],
        inlinees: [],
      },
    ]);
  });

  test("a BOM, CRLF, comments, blank lines and trailing blanks change nothing", () => {
    const saved = Buffer.from(`\ufeff# a comment\r\n\r\n${textOf("flat.proftext").replaceAll("\n", "  \r\n\r\n")}`);
    expect(isSampleProfile(saved)).toBe(true);
    expect(asText(readSampleProfile(saved))).toBe(textOf("flat.proftext"));
  });

  test.each(["", ":ir\nmain\n# Func Hash:\n1\n", "main\n10\n1\n5\n", "\x7fELF\0a:1:2", "---\nHeapProfileRecords:\n"])(
    "%j is not taken for a sample profile",
    (text) => {
      expect(isSampleProfile(Buffer.from(text))).toBe(false);
    },
  );

  test.each([
    ["main:1\n", "malformed", 1],
    [" 1: 2\n", "malformed", 1],
    ["f:1:1\n\t1: 2\n", "malformed", 2],
    ["f:1:1\n 1: 2 g\n", "malformed", 2],
    ["f:1:1\n 1: -2\n", "malformed", 2],
    [`f:1:1\n 1: ${MAX + 1n}\n`, "malformed", 2],
    ["f:1:1\n 1.4294967296: 1\n", "malformed", 2],
    ["f:1:1\n 65535: 1\n 65536: 1\n", "malformed", 3],
    ["f:1:1\n 1:23\n", "malformed", 2],
    ["f:1:1\n 1: 0x10\n", "malformed", 2],
    ["f:1:1\n 1: +2\n", "malformed", 2],
    ["f:1:1\n 1: 2 :2\n", "malformed", 2],
    ["f:1:1\n 1.: 2\n", "malformed", 2],
    ["f:1:1\n !Attributes: 4294967296\n", "malformed", 2],
    [`f:${MAX + 1n}:1\n`, "malformed", 1],
    ["[g:2147483648 @ f]:1:1\n", "malformed", 1],
    ["[g:-1 @ f]:1:1\n", "malformed", 1],
    ["[g:1 @ f:2]:1:1\n", "malformed", 1],
    ["[f]:1:1\ng:1:1\n", "malformed", 2],
    ["f:1:1\n !CFGChecksum: 1\ng:5:1\n 1: 5\n", "malformed", 3],
    ["f:1:1\n 1: 5\n !CFGChe", "truncated", 3],
    ["f:1:1\n !CFGChecksum: 1\nf:1:1\n !CFGChecksum: 2\n", "malformed", undefined],
    [
      `f:1:1\n${Array.from({ length: 1001 }, (_, depth) => `${" ".repeat(depth + 1)}1: g:1\n`).join("")}`,
      "limit",
      1002,
    ],
  ])("bad text %# is refused", (text, code, line) => {
    expect(thrownBy(() => parse(text))).toMatchObject({ name: "FormatError", code, line });
  });

  test.each(["flat.extbinary", "lines.binary"])("every cut of %s is called truncation", (file) => {
    const bytes = bytesOf(file);
    for (let length = 1; length < bytes.length; length++) {
      expect(thrownBy(() => readSampleProfile(bytes.subarray(0, length)))).toMatchObject({ code: "truncated" });
    }
  });

  test.each(["flat.proftext", "flat.extbinary", "lines.binary"])("progress through %s rises", (file) => {
    const shares = [];
    const { functions } = readSampleProfile(bytesOf(file), { onProgress: (done, total) => shares.push(done / total) });
    expect(new Set(shares).size).toBe(functions.length);
    expect([...shares, 1]).toEqual([...shares, 1].sort((a, b) => a - b));
  });

  test.each([...FILES, ...LINE_FILES, "flat-md5.extbinary"])("damage to %s gives only FormatErrors", (file) => {
    expectOnlyFormatErrors(bytesOf(file), (bytes) => writeSampleProfile(readSampleProfile(bytes)));
  });
});

describe("writing", () => {
  test("the plain binary form has LLVM's bytes", () => {
    expect(Buffer.from(writeSampleProfile(parse(textOf("lines.proftext")), { format: "binary" }))).toEqual(
      bytesOf("lines.binary"),
    );
  });

  // LLVM writes the metadata in the order of a hash table.
  test.each(["flat", "contexts", "nested"])("%s.extbinary has LLVM's bytes up to the metadata", (stem) => {
    const expected = bytesOf(`${stem}.extbinary`);
    const written = Buffer.from(writeSampleProfile(parse(textOf(`${stem}.proftext`))));
    const { byteOffset } = readSampleSections(expected).at(-1);
    expect(written.subarray(0, byteOffset)).toEqual(expected.subarray(0, byteOffset));
    expect(written.length).toBe(expected.length);
  });

  test("hashed names equal LLVM's, and keep the mark of unique suffixes that LLVM drops", () => {
    const hashed = readSampleProfile(writeSampleProfile(parse(textOf("flat.proftext")), { md5Names: true }));
    expect(asText(hashed)).toBe(asText(readSampleProfile(bytesOf("flat-md5.extbinary"))));
    expect(hashed).toMatchObject({ md5Names: true, uniqueSuffixes: true });
    expect(hashed.functions.map((samples) => samples.name)).toContain(`${nameHash("main")}`);
    expect(parse(asText(hashed)).md5Names).toBe(true);
  });

  test("extbinary keeps the symbol list, the flags and all 64 bits", () => {
    const profile = {
      ...parse(`f:${MAX}:${MAX}\n 1: ${MAX} g:${MAX}\n !Attributes: 4\n`),
      symbols: ["a", "b"],
      partial: true,
      fsDiscriminators: true,
    };
    expect(readSampleProfile(writeSampleProfile(profile, { compress: true }))).toEqual(profile);
  });

  test("what a form cannot hold is refused", () => {
    const probes = parse(textOf("flat.proftext"));
    expect(thrownBy(() => writeSampleProfile(probes, { format: "binary" }))).toMatchObject({ code: "unsupported" });
    expect(thrownBy(() => writeSampleProfile(probes, { llvmRelease: 13 }))).toMatchObject({ code: "unsupported" });
    expect(() => writeSampleProfile(probes, { format: "text", compress: true })).toThrow(RangeError);
    for (const name of ["f:1:1\nforged", "f\0g"]) {
      probes.functions[0].name = name;
      expect(thrownBy(() => asText(probes))).toMatchObject({ code: "unsupported" });
    }
  });

  test("any profile survives extbinary", () => {
    const survives = (text, compress) =>
      expect(asText(readSampleProfile(writeSampleProfile(parse(text), { compress })))).toBe(asText(parse(text)));
    fc.assert(
      fc.property(profileText, fc.boolean(), (text, compress) => void survives(text, compress)),
      PROPERTY_RUNS,
    );
  });
});

describe.skipIf(lacks("llvm-profdata-14", "llvm-profdata-16", "llvm-profdata-19", "llvm-profdata-22"))(
  "beside llvm-profdata",
  () => {
    const file = join(scratchFolder(), "profile");
    function llvmText(bytes, release = 22) {
      writeFileSync(file, bytes);
      return run(`llvm-profdata-${release}`, ["merge", "--sample", "--text", file, "-o", "-"]);
    }

    test("generated profiles read alike, and LLVM reads what is written of them", () => {
      for (const text of fc.sample(profileText, { ...PROPERTY_RUNS, numRuns: 15 })) {
        const expected = llvmText(text);
        expect(asText(parse(text))).toBe(expected);
        expect(llvmText(writeSampleProfile(parse(text), { compress: true }))).toBe(expected);
      }
    });

    test.each([14, 16, 19])("LLVM %i's extbinary is read, and it reads ours", (release) => {
      for (const name of ["flat.proftext", "contexts.proftext"]) {
        expect(llvmText(writeSampleProfile(parse(textOf(name))), release)).toBe(llvmText(textOf(name), release));
        run(`llvm-profdata-${release}`, ["merge", "--sample", "--extbinary", pathOf(name), "-o", file]);
        expect(asText(readSampleProfile(readFileSync(file)))).toBe(textOf(name));
      }
    });

    test("the split layout is read", () => {
      run("llvm-profdata-22", ["merge", "--sample", "--split-layout", pathOf("lines.proftext"), "-o", file]);
      expect(asText(readSampleProfile(readFileSync(file)))).toBe(textOf("lines.proftext"));
    });
  },
);

test("a line offset that clang refuses is refused in extbinary too", () => {
  const profile = parse("f:1:1\n 1: 1\n");
  Object.assign(profile.functions[0].body[0], { line: 65535 });
  const bytes = Buffer.from(writeSampleProfile(profile));
  bytes.set([0x80, 0x80, 0x04], bytes.lastIndexOf(Buffer.of(0xff, 0xff, 0x03)));
  expect(thrownBy(() => readSampleProfile(bytes)).message).toContain("65,535");
});

test("a line offset is written only where LLVM reads it back", () => {
  const nested = nestContexts(parse("[main]:5:1\n 1: 5\n[main:70000 @ f]:10:1\n 1: 10\n"));
  const refusal = { code: "unsupported", message: expect.stringMatching(/^main has .* 70000/) };
  for (const format of ["extbinary", "binary"]) {
    expect(readSampleProfile(writeSampleProfile(nested, { format })).functions[0].inlinees[0].line).toBe(70000);
    expect(thrownBy(() => writeSampleProfile(flattenSamples(nested), { format }))).toMatchObject(refusal);
  }
  for (const profile of [nested, flattenSamples(nested)])
    expect(thrownBy(() => asText(profile))).toMatchObject(refusal);
});

test("a caller's line offset is written as text only where that can be read back", () => {
  const text = "[main:2147483647 @ f]:10:1\n 1: 10\n";
  const profile = parse(text);
  expect(asText(profile)).toBe(text);
  Object.assign(profile.functions[0].callers[0], { line: 2 ** 31 });
  expect(readSampleProfile(writeSampleProfile(profile)).functions[0].callers[0].line).toBe(2 ** 31);
  expect(thrownBy(() => asText(profile))).toMatchObject({
    code: "unsupported",
    message: expect.stringMatching(/^main calls/),
  });
});

test("a checksum of 0 is a checksum", () => {
  const text = "f:2:0\n 1: 2\n !CFGChecksum: 5\ng:1:0\n 1: 1\n !CFGChecksum: 0\n";
  expect(asText(parse(text))).toBe(text);
});

test("the plain binary form refuses attributes, without which a copied inlinee would count twice", () => {
  const profile = parse("f:2:0\n 1: g:2\n  1: 2\n  !Attributes: 4\n");
  expect(() => writeSampleProfile(profile, { format: "binary" })).toThrow("attributes");
});

test("repeated rows that pass 64 bits are refused", () => {
  expect(() => parse("f:1:0\n 1: 18446744073709551615\n 1: 1\n")).toThrow("64 bits");
});

test("an unknown format is refused", () => {
  expect(() => writeSampleProfile(parse("f:1:1\n"), { format: "txt" })).toThrow(RangeError);
});

test("text is recognised whose first context is longer than the bytes that are looked at", () => {
  for (const leading of ["", "a", "ab", "abc", "abcd", "abcde"]) {
    const bytes = Buffer.from(`[${leading}${"f:1 @ ".repeat(12_000)}f]:1:1\n`);
    expect([sampleFormatOf(bytes), sampleFormatOf(bytes.subarray(0, 2 ** 16))]).toEqual(["text", "text"]);
  }
  expect(isSampleProfile(Buffer.from(JSON.stringify(Array(50_000).fill("a:1"))))).toBe(false);
  expect(isSampleProfile(Buffer.from("[a:1 @ b\n"))).toBe(false);
});
