import { openDwarf } from "@profkit/dwarf";
import { openElf } from "@profkit/elf-sections";
import { readRawHeaders } from "@profkit/instrprof-format";
import { toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { createCorrelator } from "../src/index.js";
import { binariesOf, CASES, merge, read, withSections } from "./cases.js";

const BASIC = "llvm22-debug-info";
const lite = (name) => read(name, "lite.proflite");
const plainText = (name) => merge([read(name, "plain.profraw")]).text;
const recordsOf = (text) => text.split("\n\n");
const objectOf = (name) => openElf(read(name, "prog"));

test.each(CASES.filter((name) => !/llvm22-debug-info-mcdc|dropped/.test(name)))(
  "%s equals the build without correlation",
  (name) => {
    const { text, codes } = merge([lite(name)], binariesOf(name));
    expect(text).toContain("_Z5weighi");
    expect(text.includes("Bitmap")).toBe(/mcdc|binary-32/.test(name));
    expect(text).toBe(plainText(name));
    expect(codes).toEqual(name.endsWith("no-id") ? ["unproven-match"] : []);
  },
);

test.each(CASES.filter((name) => name.endsWith("dropped")))("%s leaves out what the linker dropped", (name) => {
  const { text, codes } = merge([lite(name)], binariesOf(name));
  expect(text).toContain("_Z5routei");
  expect(recordsOf(text)).toEqual(recordsOf(plainText(name)).filter((record) => !record.includes("neverCalled")));
  expect(codes).toEqual([]);
});

test("bitmaps that LLVM 22's debug info does not describe are reported, and the counters kept", () => {
  const name = "llvm22-debug-info-mcdc";
  const { text, codes } = merge([lite(name)], binariesOf(name));
  expect(text).toBe(plainText(name).replace(/^# Num Bitmap Bytes:\n(.+\n)+\n/gm, ""));
  expect(codes).toEqual(["bitmaps-lost"]);
});

test("counter-only and ordinary profiles mix", () => {
  const plain = read(BASIC, "plain.profraw");
  expect(merge([lite(BASIC), plain], binariesOf(BASIC)).text).toBe(merge([plain, plain]).text);
});

describe("pairing", () => {
  const NO_ID = "llvm22-debug-info-no-id";
  const SHARED = "llvm22-debug-info-shared";

  test("a binary of the same size from another build is refused with both ids", () => {
    const other = "llvm22-debug-info-split";
    const error = thrownBy(() => merge([lite(BASIC)], binariesOf(other)));
    expect(error).toMatchObject({ code: "mismatch" });
    for (const name of [BASIC, other]) expect(error.message).toContain(toHex(objectOf(name).buildId));
  });

  test("a library that was not given is named by its id", () => {
    const library = openElf(read(SHARED, "libroute.so"));
    const error = thrownBy(() => merge([lite(SHARED)], [{ object: objectOf(SHARED) }]));
    expect(error.message).toContain(`a binary with build id ${toHex(library.buildId)}, which was not given`);
  });

  test("a library that was not given is named, if the program is known to load it", () => {
    const { buildId } = openElf(read(SHARED, "libroute.so"));
    const program = { object: openElf(read(SHARED, "prog")), libraries: () => [{ name: "libroute.so", buildId }] };
    const error = thrownBy(() => merge([lite(SHARED)], [program]));
    expect(error.message).toContain(`shared library libroute.so, with build id ${toHex(buildId)}, which was not given`);
  });

  test("findBinary supplies what was not given", () => {
    const findBinary = (id) => binariesOf(SHARED).find(({ object }) => toHex(object.buildId) === toHex(id));
    expect(merge([lite(SHARED)], [], { findBinary }).text).toBe(plainText(SHARED));
    expect(thrownBy(() => merge([lite(BASIC)], [], { findBinary }))).toMatchObject({ code: "missing" });
  });

  test("with no build id, the counters' size picks the binary or refuses it", () => {
    const wrong = binariesOf("llvm22-debug-info-bytes");
    expect(merge([lite(NO_ID)], [...wrong, ...binariesOf(NO_ID)]).text).toBe(plainText(NO_ID));
    expect(thrownBy(() => merge([lite(NO_ID)], wrong)).message).toMatch(/no build id and \d+ bytes of counters/);
    expect(thrownBy(() => merge([lite(NO_ID)], binariesOf("llvm22-debug-info-32-bit"))).message).toContain("32-bit");
  });

  test("with no build id, two binaries of one size are an error", () => {
    expect(thrownBy(() => merge([lite(NO_ID)], [...binariesOf(NO_ID), ...binariesOf(BASIC)])).message).toContain(
      "fits each",
    );
  });

  test("the wrong method is answered with the right one", () => {
    const as = (name, method) => thrownBy(() => merge([lite(name)], [{ object: objectOf(name), method }]));
    expect(as("llvm19-binary", "debug-info").remedyCode).toBe("correlate-by-binary");
    expect(as(BASIC, "binary").remedyCode).toBe("correlate-unstripped");
  });
});

test.each([BASIC, "llvm19-binary"])("%s: each section is read once, however many headers ask", (name) => {
  const reads = [];
  const object = withSections(objectOf(name), (section) => ({
    read: () => reads.push(section.name) && section.read(),
  }));
  const correlate = createCorrelator([{ object }]);
  expect(reads).toEqual([]);
  const [header] = readRawHeaders(lite(name));
  expect(correlate(header)).toEqual(correlate({ ...header }));
  expect(reads.length).toBeGreaterThan(0);
  expect(reads).toEqual([...new Set(reads)]);
});

test("counters that no function accounts for are reported", () => {
  const object = objectOf(BASIC);
  const whole = openDwarf(object);
  const { text, warnings } = merge([lite(BASIC)], [{ object, dwarf: () => ({ ...whole, units: [whole.units[0]] }) }]);
  expect(text).not.toContain("_Z5routei");
  expect(warnings).toMatchObject([{ code: "unclaimed-counters" }]);
});

test("an absent .dwo is an error only if counters depend on it", () => {
  const name = "llvm22-debug-info-split";
  const [binary] = binariesOf(name);
  const skeletons = openDwarf(binary.object).units;
  expect(thrownBy(() => merge([lite(name)], [{ object: binary.object, label: "prog" }]))).toMatchObject({
    code: "missing",
    message: "in prog: the split debug info prog-sorter.dwo was not found",
  });
  const dwarf = () => ({ units: [...skeletons, ...binary.dwarf().units] });
  expect(merge([lite(name)], [{ ...binary, dwarf }]).text).toBe(plainText(name));
});

test.each([BASIC, "llvm16-debug-info-dwarf4", "llvm23-debug-info-mcdc", "llvm22-binary-mcdc"])(
  "damage to the metadata of %s gives only a FormatError",
  (name) => {
    const [object, profile] = [objectOf(name), lite(name)];
    for (const target of object.sections.filter((each) => /^\.debug_(info|abbrev|addr|str)|cov[dn]a/.test(each.name))) {
      expectOnlyFormatErrors(target.read(), (damaged) => {
        const changed = withSections(object, (each) => (each.name === target.name ? { read: () => damaged } : {}));
        return merge([profile], [{ object: changed }]);
      });
    }
  },
);
