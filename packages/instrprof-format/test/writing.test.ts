import { decodeText, U64_MAX } from "@profkit/primitives";
import { PROPERTY_RUNS } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  functionsOf,
  openIndexedProfile,
  readProfile,
  renameFunctions,
  writeIndexedProfile,
  writeTextProfile,
} from "../src/index.js";
import { handBuiltIndexed } from "./hand-built.js";
import { fixture, merged, recordOf, runsOf, text, textOf, warned } from "./profiles.js";

const mergedCases = (...names) => merged(names.flatMap(runsOf));
const versionOf = (bytes) => openIndexedProfile(bytes).version;
const hashesOf = (profile) => Object.fromEntries(Array.from(functionsOf(profile), ({ name, hash }) => [name, hash]));

describe("the default version", () => {
  test.each([
    ["llvm13-ir", 7],
    ["llvm16-ir", 7],
    ["llvm18-mcdc", 11],
    ["llvm19-ir", 12],
    ["llvm19-frontend", 12],
    ["llvm22-ir", 12],
    ["llvm22-frontend", 13],
    ["llvm23-frontend", 14],
  ])("of %s is %d, with nothing to say", (name, version) => {
    const { bytes, messages } = warned(writeIndexedProfile, mergedCases(name));
    expect([versionOf(bytes), messages]).toEqual([version, ""]);
    expect(writeIndexedProfile(merged([bytes]))).toEqual(bytes);
  });

  test("of mixed releases is one that all read", () => {
    const { bytes, messages } = warned(writeIndexedProfile, mergedCases("llvm22-ir", "llvm14-ir"));
    expect(versionOf(bytes)).toBe(7);
    expect(messages.split("\n")).toEqual([
      "version 7 cannot hold binary ids, so they are left out",
      "clang 18 and later name local functions differently (1 here), so their counts from older releases stay apart",
    ]);
  });

  test("rises to hold the data, and says who may not read it", () => {
    const { bytes, messages } = warned(writeIndexedProfile, mergedCases("llvm22-vtable", "llvm14-ir"));
    expect([versionOf(bytes), messages]).toEqual([12, expect.stringContaining("oldest toolchain")]);
  });

  test.each([
    ["llvm22-ir", 7],
    ["llvm19-frontend", 7],
    ["llvm22-temporal", 10],
    ["llvm22-mcdc", 12],
    ["llvm22-vtable", 12],
    ["llvm22-frontend", 13],
  ])("of the text of %s is %d, the oldest that serves", (name, version) => {
    expect(versionOf(writeIndexedProfile(merged([fixture(`${name}/merged.proftext`)])))).toBe(version);
  });

  test("is said to be a guess when one hash is all that points to clang 22", () => {
    const { bytes, messages } = warned(writeIndexedProfile, merged([text("f 0x0fffffffffffffff 1 1")]));
    expect([versionOf(bytes), messages]).toEqual([13, expect.stringContaining("like those of clang 22")]);
  });
});

describe("conversion", () => {
  test.each([
    ["llvm22-temporal", 16, "temporal traces"],
    ["llvm22-mcdc", 17, "bitmaps are left out, as version 10 cannot hold"],
    ["llvm22-mcdc", 18, "numbers their bits differently"],
    ["llvm18-mcdc", 19, "numbers their bits differently"],
    ["llvm22-vtable", 18, "vtable profiles"],
    ["llvm22-loop-entries", 19, "loop entries"],
    ["llvm22-entry-coverage", 13, "one-byte coverage"],
    ["llvm22-frontend", 21, "clang will not match them"],
  ])("of %s for release %d says what is lost, and keeps the counters", (name, llvmRelease, loss) => {
    const profile = mergedCases(name);
    const { bytes, messages } = warned(writeIndexedProfile, profile, { llvmRelease });
    expect(messages).toContain(loss);
    expect(recordOf(readProfile(bytes), "main").counters).toEqual(recordOf(profile, "main").counters);
  });

  test("for release 22 gives clang 19's functions the hashes of clang 22", () => {
    const converted = readProfile(
      writeIndexedProfile(mergedCases("llvm19-frontend", "llvm22-frontend"), { llvmRelease: 22 }),
    );
    expect(hashesOf(converted)).toEqual(hashesOf(mergedCases("llvm22-frontend")));
    expect(recordOf(converted, "main").counters[0]).toBe(4n);
  });

  test("leaves rustc's hashes alone", () => {
    const profile = merged([text(`_RNvCs1_4demo4main ${U64_MAX} 1 1 exported ${U64_MAX} 1 1`)]);
    expect(hashesOf(readProfile(writeIndexedProfile(profile, { llvmRelease: 22 })))).toEqual(hashesOf(profile));
  });

  test("of a front-end profile older than version 7 warns of its hashes", () => {
    expect(warned(writeIndexedProfile, merged([handBuiltIndexed(4)])).messages).toContain("clang before 12");
  });

  test("cuts a site to its 255 largest values only in the indexed form", () => {
    const entries = Array.from({ length: 300 }, (_, size) => `${size + 1}:${size + 1}`);
    const profile = merged([text(`f 1 1 1 1 1 1 300 ${entries.join(" ")}`)]);
    const { bytes, messages } = warned(writeIndexedProfile, profile);
    const [site] = recordOf(readProfile(bytes), "f").memorySizeSites;
    expect([site.length, site[0].count, messages]).toEqual([255, 300n, expect.stringContaining("255")]);
    expect(textOf(profile)).toContain("\n1:1\n");
  });
});

test.each([12, 13, 14])("version %d holds bitmaps, vtables and traces", (version) => {
  for (const profile of ["llvm22-mcdc", "llvm22-vtable", "llvm22-temporal"].map((name) => mergedCases(name))) {
    expect(textOf(readProfile(writeIndexedProfile(profile, { version, keepVtableNames: true })))).toBe(textOf(profile));
  }
});

test("text is sorted by the bytes of each name, then by hash", () => {
  const key = fc.tuple(fc.string({ unit: fc.constantFrom("a", "b", "é", "😀"), minLength: 1 }), fc.nat(3));
  fc.assert(
    fc.property(fc.uniqueArray(key, { selector: String, size: "medium" }), (keys) => {
      const written = writeTextProfile(readProfile(text(keys.map(([name, hash]) => `${name} ${hash} 1 0`).join(" "))));
      const sorted = keys.toSorted(([a, x], [b, y]) => Buffer.compare(Buffer.from(a), Buffer.from(b)) || x - y);
      expect(Array.from(functionsOf(readProfile(written)), ({ name, hash }) => [name, Number(hash)])).toEqual(sorted);
    }),
    PROPERTY_RUNS,
  );
});

test.each(["#f", "12", "f\ng", "f\0g", ":ir"])("text refuses the name %j, which it would misread", (name) => {
  const profile = renameFunctions(readProfile(text("f 1 1 1")), new Map([["f", name]]));
  expect(() => writeTextProfile(profile)).toThrow("cannot hold the name");
  expect(decodeText(openIndexedProfile(writeIndexedProfile(profile)).find(name)[0].nameBytes)).toBe(name);
});

describe("a profile that was read but not merged", () => {
  const rewritten = (fields) => [...functionsOf(readProfile(writeIndexedProfile(readProfile(text(fields)))))];

  test("has its repeated records added up", () => {
    expect(rewritten("f 1 1 7 f 1 1 10").map(({ counters }) => [...counters])).toEqual([[17n]]);
  });

  test("keeps the most frequent values of a site, hottest first", () => {
    const sizes = Array.from({ length: 300 }, (_, size) => `${size}:${size + 1}`).join(" ");
    const [site] = rewritten(`:ir f 1 1 7 1 1 1 300 ${sizes}`)[0].memorySizeSites;
    expect([site.length, site[0].count, site.at(-1).count]).toEqual([255, 300n, 46n]);
  });
});

test("a version that the release does not read is refused", () => {
  expect(() => writeIndexedProfile(merged([]), { version: 14, llvmRelease: 13 })).toThrow(RangeError);
});

test("an empty temporal trace survives text", () => {
  const { traces, functions } = readProfile(
    writeTextProfile(readProfile(text(":temporal_prof_traces 1 1 1 , f 1 1 7"))),
  );
  expect([traces[0].nameHashes.length, functions.layout.length]).toEqual([0, 1]);
});

test("a record that is marked hot keeps its other counters", () => {
  const inputs = [text(`:ir f 1 3 ${U64_MAX - 1n} 7 8`), text(`:ir f 1 3 ${U64_MAX} 1 1`)];
  expect([...recordOf(merged(inputs), "f").counters]).toEqual([U64_MAX, 7n, 8n]);
});
