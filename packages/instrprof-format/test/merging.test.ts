import { concatBytes, decodeText, U64_MAX } from "@profkit/primitives";
import { PROPERTY_RUNS, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  filterFunctions,
  functionsOf,
  ProfileMerger,
  readProfile,
  renameFunctions,
  sparseProfile,
  summarizeProfile,
  writeIndexedProfile,
} from "../src/index.js";
import { fixture, merged, REFERENCED_CASES, recordOf, releaseOf, runsOf, text, textOf } from "./profiles.js";

const MAX_COUNT = U64_MAX - 2n;
const fieldsOf = (profile) =>
  textOf(profile)
    .replace(/^#.*\n/gm, "")
    .trim()
    .replace(/\n+/g, " ");
const mergedFields = (...inputs) => fieldsOf(merged(inputs.map(text)));

describe("beside llvm-profdata's own results", () => {
  const cases = REFERENCED_CASES.filter((name) => name !== "llvm22-shared");

  test("unknown call targets keep their true counts, where LLVM crosses them into 34 and 22", () => {
    const reference = decodeText(fixture("llvm22-shared/merged.proftext"));
    expect(textOf(merged(runsOf("llvm22-shared")))).toBe(reference.replace("*:34", "*:42").replace("*:22", "*:14"));
  });

  test.each(cases)("%s gives the same text, from raw, indexed and text inputs", (name) => {
    const expected = decodeText(fixture(`${name}/merged.proftext`));
    for (const inputs of [runsOf(name), [fixture(`${name}/merged.profdata`)], [fixture(`${name}/merged.proftext`)]]) {
      expect(textOf(merged(inputs), { llvmRelease: releaseOf(name) })).toBe(expected);
    }
  });

  // Older releases order their buckets differently, and vtable names stand in the order of a hash set.
  test.each(cases.filter((name) => releaseOf(name) >= 18 && !name.includes("vtable")))(
    "%s gives the same bytes",
    (name) => {
      const written = writeIndexedProfile(merged(runsOf(name)), { llvmRelease: releaseOf(name) });
      expect(written).toEqual(fixture(`${name}/merged.profdata`));
    },
  );
});

describe("sums", () => {
  const count = fc.oneof(fc.constant(0n), fc.bigInt(0n, 2n ** 33n), fc.bigInt(0n, MAX_COUNT));
  const input = fc.record({
    counters: fc.array(count, { minLength: 11, maxLength: 11 }),
    weight: fc.oneof(fc.constant(1n), fc.bigInt(1n, 2n ** 40n)),
  });

  test("are exact in 64 bits, and stop at 2^64 - 3 with a warning", () => {
    fc.assert(
      fc.property(fc.array(input, { minLength: 1 }), (inputs) => {
        const merger = new ProfileMerger();
        const warnings = inputs.flatMap(({ counters, weight }) =>
          merger.add(text(`f 1 11 ${counters.join(" ")}`), { weight }),
        );
        const exact = inputs[0].counters.map((_, i) =>
          inputs.reduce((sum, { counters, weight }) => sum + counters[i] * weight, 0n),
        );
        expect([...recordOf(merger.finish(), "f").counters]).toEqual(
          exact.map((sum) => (sum > MAX_COUNT ? MAX_COUNT : sum)),
        );
        expect(warnings.length > 0).toBe(exact.some((sum) => sum > MAX_COUNT));
      }),
      PROPERTY_RUNS,
    );
  });

  test("stop at 2^64 - 1 for release 15", () => {
    const inputs = [text(`f 1 1 ${MAX_COUNT}`), text("f 1 1 9")];
    expect(fieldsOf(merged(inputs, { llvmRelease: 15 }))).toBe(`f 1 1 ${U64_MAX}`);
  });

  test("weigh every value target, also one that is new", () => {
    const merger = new ProfileMerger();
    merger.add(text("f 1 1 1 1 0 1 1 g:1"));
    merger.add(text("f 1 1 2 1 0 1 2 g:1 h:1"), { weight: 5 });
    expect(fieldsOf(merger.finish())).toBe("f 1 1 11 1 0 1 2 g:6 h:5");
  });

  test("do not depend on the order of inputs, or on merging in parts", () => {
    const site = fc.array(fc.tuple(fc.nat(3), fc.nat(4)), { maxLength: 5 });
    const record = fc.tuple(fc.constantFrom("f", "ff", "g"), fc.nat(1), fc.nat(9), fc.nat(255), site);
    const profile = fc.array(record, { minLength: 1, maxLength: 4 }).map((records) => {
      const fields = records.map(([name, hash, counter, byte, entries]) =>
        [name, hash, 1, counter, "$1", byte, 1, 1, 1, entries.length, ...entries.map((entry) => entry.join(":"))].join(
          " ",
        ),
      );
      return text(fields.join(" "));
    });
    fc.assert(
      fc.property(fc.array(profile, { minLength: 2, maxLength: 6 }), fc.nat(6), (inputs, cut) => {
        const parts = [inputs.slice(cut), inputs.slice(0, cut)].map((part) =>
          writeIndexedProfile(merged(part.toReversed())),
        );
        expect(writeIndexedProfile(merged(parts))).toEqual(writeIndexedProfile(merged(inputs)));
      }),
      PROPERTY_RUNS,
    );
  });

  test("keep no view of an input", () => {
    const merger = new ProfileMerger();
    for (const bytes of [...runsOf("llvm22-plain-names"), text(":ir f 1 1 1 1 0 1 1 g:1")]) {
      merger.add(bytes);
      bytes.fill(0);
    }
    const expected = merged([...runsOf("llvm22-plain-names"), text(":ir f 1 1 1 1 0 1 1 g:1")]);
    expect(textOf(merger.finish())).toBe(textOf(expected));
  });
});

test("a run with any byte of a record changed is not taken for a known layout", () => {
  const [original] = runsOf("llvm22-ir");
  const recordsStart = 128 + original[16];
  const attempt = (work) => {
    try {
      return textOf(work());
    } catch (error) {
      return error.code;
    }
  };
  for (let at = recordsStart; at < recordsStart + 64 * original[24]; at++) {
    const changed = original.with(at, original[at] ^ 8);
    expect(attempt(() => merged([original, changed]))).toBe(attempt(() => merged([original, readProfile(changed)])));
  }
});

describe("records that disagree", () => {
  test("other counters: the first wins, and the warning names it", () => {
    const profile = merged(["f 1 1 5", "f 1 2 1 1 f 2 2 1 1"].map(text));
    expect(fieldsOf(profile)).toBe("f 1 1 5 f 2 2 1 1");
    expect(profile.warnings).toMatchObject([{ code: "counter-mismatch", functionName: "f", earlierInput: "input 0" }]);
  });

  test("other bitmaps or sites: the counters still add up", () => {
    const profile = merged(["f 1 1 5 $1 1 1 1 1 0", "f 1 1 5 $2 2 2 1 1 2 0 0"].map(text));
    expect(fieldsOf(profile)).toBe("f 1 1 10 $1 0x1 1 1 1 0");
    expect(profile.warnings.map(({ code }) => code)).toEqual(["bitmap-mismatch", "value-site-mismatch"]);
  });

  test("a record with no bitmap and no sites loses nothing of one that has them", () => {
    expect(mergedFields("f 1 1 5", "f 1 1 5 $1 3 1 1 1 1 8:5")).toBe("f 1 1 10 $1 0x3 1 1 1 1 8:5");
  });

  test("among functions that come in the same order, each fares as it would alone", () => {
    const usual = fc.constant("1 2 3 4");
    const unusual = fc.constantFrom("2 2 3 4", "1 1 5", "1 2 3 4 $1 6", "1 2 3 4 1 1 1 1 8:5", `1 2 ${U64_MAX} 0`, "");
    const records = fc
      .array(fc.oneof({ arbitrary: usual, weight: 8 }, unusual), { minLength: 40, maxLength: 80 })
      .map((fields) => fields.flatMap((rest, row) => (rest ? `f${row} ${rest}` : [])));
    const resultOf = (inputs) => {
      const sum = merged(inputs.map(text));
      return [fieldsOf(sum), sum.warnings.map(({ code, functionName }) => [code, functionName])];
    };
    fc.assert(
      fc.property(fc.array(records, { minLength: 2, maxLength: 3 }), (inputs) => {
        expect(resultOf(inputs.map((input) => input.join(" ")))).toEqual(resultOf(inputs.flat()));
      }),
      { ...PROPERTY_RUNS, numRuns: 30 },
    );
  });

  test("pseudo counts are marks: hot beats warm, and neither adds to a count", () => {
    const [hot, warm] = [`f 1 1 ${U64_MAX}`, `f 1 1 ${U64_MAX - 1n}`];
    expect([mergedFields(warm, hot, warm), mergedFields(warm, warm)]).toEqual([hot, warm]);
    expect(merged([hot, "f 1 1 5"].map(text)).warnings).toMatchObject([{ code: "counter-mismatch" }]);
    expect(summarizeProfile(merged([text(`${hot} g 1 1 5`)]))).toMatchObject({ functionCount: 1, totalCount: 5n });
  });

  test.each([[["llvm18-mcdc", "llvm22-mcdc"]], [["llvm22-mcdc", "llvm18-mcdc"]]])(
    "MC/DC bitmaps of release 18 are never ORed with later ones: %j",
    (names) => {
      const profile = merged(names.flatMap(runsOf));
      const bitmaps = (source) => textOf(source).match(/^0x.*/gm);
      expect(bitmaps(profile)).toEqual(bitmaps(merged(runsOf("llvm22-mcdc"))));
      expect(profile.warnings[0].message).toContain("LLVM 18");
    },
  );

  test.each(["frontend", "entry-first", "entry-coverage", "loop-entries"])(
    "%s is refused whole after plain IR",
    (kind) => {
      const merger = new ProfileMerger();
      merger.add(fixture("llvm22-ir/a.profraw"));
      const before = textOf(merger.finish());
      expect(thrownBy(() => merger.add(fixture(`llvm22-${kind}/a.profraw`)))).toMatchObject({ code: "mismatch" });
      expect(textOf(merger.finish())).toBe(before);
    },
  );

  test("a profile with no functions has no kind", () => {
    expect(merged([text(":ir"), text("f 1 1 5"), text(":ir")]).flags.ir).toBe(false);
  });
});

test("traces are sampled and cut, with warnings", () => {
  const profile = merged(Array(9).fill(fixture("llvm22-temporal/a.profraw")), { maxTraces: 4, maxTraceLength: 2 });
  expect([profile.traceStreamSize, profile.traces.map(({ nameHashes }) => nameHashes.length)]).toEqual([
    9,
    [2, 2, 2, 2],
  ]);
  expect(new Set(profile.warnings.map(({ message }) => message)).size).toBe(2);
});

describe("transforms", () => {
  const profile = merged([text("a 1 1 0 b 1 1 0 b 2 1 3 c 1 1 4 1 0 1 2 a:3 b:1 d 1 1 0 $1 2")]);

  test("sparse drops a name only if all its records are zero", () => {
    expect(Array.from(functionsOf(sparseProfile(profile)), ({ name }) => name)).toEqual(["b", "b", "c", "d"]);
  });

  test("a filter keeps the names of call targets", () => {
    expect(fieldsOf(filterFunctions(profile, ({ name }) => name === "c"))).toBe("c 1 1 4 1 0 1 2 a:3 b:1");
  });

  test("renaming joins records and call targets", () => {
    expect(fieldsOf(renameFunctions(profile, new Map([["a", "b"]])))).toBe(
      "b 1 1 0 b 2 1 3 c 1 1 4 1 0 1 1 b:4 d 1 1 0 $1 0x2",
    );
  });
});

test("an empty partial merge, first or last, does not change the file", () => {
  const [run] = runsOf("llvm23-ir");
  const empty = writeIndexedProfile(merged([]));
  for (const inputs of [
    [empty, run],
    [run, empty],
  ]) {
    expect(writeIndexedProfile(merged(inputs))).toEqual(writeIndexedProfile(merged([run])));
  }
});

test("reading warns of a file that a merge refuses for its unlike kinds", () => {
  const bytes = concatBytes([runsOf("llvm22-ir")[0], runsOf("llvm22-frontend")[0]]);
  const messages = [];
  readProfile(bytes, { onWarning: ({ message }) => messages.push(message) });
  expect(messages).toEqual([expect.stringContaining("unlike kinds (IR; front-end)")]);
});

test.each([{ maxTraces: -1 }, { maxTraceLength: Number.NaN }])("%o is refused", (options) => {
  expect(() => new ProfileMerger(options)).toThrow(RangeError);
});
