import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { mappedFunctionsOf, readCoverageMapping } from "../src/index.js";
import { SIMPLE, sectionsOf } from "./build.js";

function read(sections, options = {}) {
  const warnings = [];
  const all = { ...options, onWarning: (warning) => warnings.push(warning) };
  return { functions: [...mappedFunctionsOf(readCoverageMapping(sections, all), all)], warnings };
}

const names = ({ functions }) => functions.map(({ name }) => name);
const three = () => sectionsOf(["a", "b", "c"].map((name) => [name, SIMPLE]));
const RECORD_BYTES = 40;
const EVERY_KIND = [
  [2, 1, 1],
  [1, [1, 5]],
  7,
  [1, 1, 1, 9, 2],
  [5 << 3, 3, 2, 1, 7, 0, 20],
  [6 << 3, 5, 2, 1, 2, 0, 0, 7, 0, 9],
  [(1 << 3) | 4, 0, 12, 0, 20],
  [2, 0, 21, 1, 2 ** 31 + 5],
  [2 << 3, 2, 0, 3, 0],
  [4 << 3, 1, 0, 4, 3, 0, 8],
  1,
  [5, 20, 1, 0, 9],
];

describe("versions", () => {
  test.each([2, 3, 4, 5, 6, 7])("version %i gives the same function", (version) => {
    const files = version < 6 ? ["/other.h", "/build/a.c"] : ["/build", "a.c"];
    const { functions } = read(
      sectionsOf(
        [
          ["f", SIMPLE, 2n ** 64n - 2n],
          ["g", SIMPLE],
        ],
        { version, files, compress: version > 4 },
      ),
    );
    expect(functions).toHaveLength(2);
    expect(functions[0]).toMatchObject({
      name: "f",
      hash: 2n ** 64n - 2n,
      files: ["/build/a.c"],
      regions: [{ kind: "code", line: 3, column: 1, endLine: 5, endColumn: 2, counter: { kind: "counter", index: 0 } }],
    });
  });

  test("one binary may mix them", () => {
    const [old, current] = [sectionsOf([["f", SIMPLE]], { version: 3 }), sectionsOf([["g", SIMPLE]])];
    const both = { ...current, units: [...old.units, ...current.units], names: [...old.names, ...current.names] };
    expect(names(read(both))).toEqual(["f", "g"]);
  });

  test.each([1, 8])("version %i is refused by number", (version) => {
    const error = thrownBy(() => read(sectionsOf([], { version })));
    expect(error).toMatchObject({ code: "unsupported-version", section: "__llvm_covmap", byteOffset: 12 });
    expect(error.message).toContain(`version ${version} `);
  });
});

test("every kind of region is decoded", () => {
  const [{ regions, expressions }] = read(sectionsOf([["f", EVERY_KIND]])).functions;
  const second = { kind: "counter", index: 1 };
  expect(expressions).toEqual([[{ kind: "counter", index: 0 }, second]]);
  expect(regions).toMatchObject([
    { kind: "code", line: 1, endLine: 10 },
    { kind: "decision", line: 2, column: 7, endColumn: 20, decision: { bitmapIndex: 3, conditionCount: 2 } },
    { kind: "condition", counter: second, condition: { id: 0, nextIfTrue: 1, nextIfFalse: -1 } },
    { kind: "expansion", expandedFileId: 1, counter: second },
    { kind: "gap", counter: { kind: "subtract", index: 0 }, endLine: 3, endColumn: 5 },
    { kind: "skipped", line: 4, column: 1, endLine: 7, endColumn: 2 ** 32 - 1 },
    { kind: "branch", line: 8, falseCounter: { kind: "zero" } },
    { kind: "code", fileId: 1, line: 20 },
  ]);
});

test.each([
  ["/build/out", "../src/./a.c", undefined, "/build/src/a.c"],
  [".", "../a.c", undefined, "../a.c"],
  ["", "src/a.rs", undefined, "src/a.rs"],
  ["/build", "/usr/x/../a.h", undefined, "/usr/x/../a.h"],
  ["/build", "a.c", "/now", "/now/a.c"],
  ["C:\\build\\out", "..\\a.c", undefined, "C:\\build\\a.c"],
  ["C:\\build", "D:\\a.c", undefined, "D:\\a.c"],
  ["/build", "caf\udce9.c", undefined, "/build/caf\udce9.c"],
])("%s and %s make a path", (directory, name, compilationDirectory, path) => {
  const sections = sectionsOf([["f", SIMPLE]], { files: [directory, name] });
  expect(read(sections, { compilationDirectory }).functions[0].files).toEqual([path]);
});

test("a real record replaces a placeholder, and nothing replaces it", () => {
  const placeholder = ["f", [1, 1, 0, 1, [0, 3, 1, 2, 2]], 0n];
  const { functions } = read(
    sectionsOf([placeholder, ["g", SIMPLE], ["f", SIMPLE, 7n], ["f", SIMPLE, 8n], placeholder]),
  );
  expect(functions.map(({ name, hash }) => [name, hash])).toEqual([
    ["f", 7n],
    ["g", 1n],
  ]);
});

describe("a bad record", () => {
  test.each([
    ["ends early", [1, 1, 0, 1, [1, 3, 1]]],
    ["bytes after", [...SIMPLE, 0]],
    ["names a file", [1, 2, 0, 1, [1, 3, 1, 2, 2]]],
    ["does not define", [1, 1, 0, 1, [2, 3, 1, 2, 2]]],
    ["unknown kind", [1, 1, 0, 1, [7 << 3, 3, 1, 2, 2]]],
    ["ends before it starts", [1, 1, 0, 1, [1, 3, 9, 0, 2]]],
    ["form a tree", [1, 1, 0, 1, [4, 3, 1, 2, 2]]],
    ["no regions", [1, 1, 0, 0]],
    ["4194304 lines", [1, 1, 0, 1, [1, 3, 1, 2 ** 32 - 1, 2]]],
    [
      "500 levels",
      [
        502,
        Array(502).fill(1),
        0,
        Array.from({ length: 502 }, (_, id) => [1, id < 501 ? ((id + 1) << 3) | 4 : 1, 1, 1, 0, 2]),
      ],
    ],
  ])("is named and left out, or fatal on request: %s", (cause, data) => {
    const sections = sectionsOf([
      ["a", SIMPLE],
      ["b", data],
      ["c", SIMPLE],
    ]);
    const result = read(sections);
    expect(names(result)).toEqual(["a", "c"]);
    expect(result.warnings).toEqual([
      { code: "bad-record", functionName: "b", message: expect.stringContaining(cause) },
    ]);
    expect(thrownBy(() => read(sections, { strict: true }))).toMatchObject({
      section: "__llvm_covfun",
      byteOffset: RECORD_BYTES,
      message: expect.stringContaining("record of b "),
    });
  });

  test.each([
    ["a size past the end", 11, 0x7f],
    ["a size too small", 8, 1],
    ["a size too large", 8, 20],
    ["an unknown unit", 20, 0],
  ])("with %s in its header costs no other", (_, at, value) => {
    const sections = three();
    sections.records[0][RECORD_BYTES + at] = value;
    const result = read(sections);
    expect(names(result)).toEqual(["a", "c"]);
    expect(result.warnings.map(({ functionName }) => functionName)).toContain("b");
  });

  test("without a name is known by its hash", () => {
    const result = read({
      ...three(),
      names: sectionsOf([
        ["a", SIMPLE],
        ["c", SIMPLE],
      ]).names,
    });
    expect(names(result)).toEqual(["a", "c"]);
    expect(result.warnings).toMatchObject([{ functionName: expect.stringMatching(/name hash 0x[0-9a-f]{16}$/) }]);
  });
});

test("damage to a whole section is an error", () => {
  expect(thrownBy(() => read({ ...three(), units: [] })).message).toBe("no coverage mapping");
  expect(thrownBy(() => read({ ...three(), names: [] })).message).toContain("no function names");
  const renamed = three();
  renamed.units[0][renamed.units[0].length - 1] ^= 1;
  expect(thrownBy(() => read(renamed))).toMatchObject({ code: "malformed", section: "__llvm_covfun" });
});

test.each(["units", "records", "names"])("any damage to the %s is a warning or a FormatError", (role) => {
  const sections = sectionsOf([
    ["f", EVERY_KIND],
    ["g", SIMPLE],
  ]);
  expectOnlyFormatErrors(sections[role][0], (bytes) => read({ ...sections, [role]: [bytes] }));
});
