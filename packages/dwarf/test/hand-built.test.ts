import { existsSync, readFileSync } from "node:fs";
import { ByteWriter, decodeText } from "@profkit/primitives";
import { PROPERTY_RUNS, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AnnotationStrings, DW_AT, DW_TAG, openDwarf, readAnnotatedVariables } from "../src/index.js";

const ROOT_OFFSET = 12;
const uleb = (value) => {
  const writer = new ByteWriter();
  writer.uleb(value);
  return [...writer.finish()];
};
const u32 = (value) => [...new Uint8Array(Uint32Array.of(value).buffer)];
const u64 = (value) => [...new Uint8Array(BigUint64Array.of(BigInt(value)).buffer)];
const text = (value) => [...Buffer.from(value), 0];

/** One version 5 unit. An entry is `{ tag, children, attributes: [[name, form, bytes, implicit]] }`. */
function dwarfOf(entries, others = {}, version = 5) {
  const abbrev = entries.flatMap(({ tag = 0x11, children = false, attributes }, index) => [
    ...[index + 1, tag, Number(children)].flatMap(uleb),
    ...attributes.flatMap(([name, form, , implicit = []]) => [...uleb(name), ...uleb(form), ...implicit]),
    ...[0, 0],
  ]);
  const values = entries.flatMap(({ attributes }, index) => [...uleb(index + 1), ...attributes.flatMap((a) => a[2])]);
  const body = [version, 0, 1, 8, ...u32(0), ...values];
  const sections = Object.entries({ info: [...u32(body.length), ...body], abbrev, ...others }).map(([name, bytes]) => ({
    name: `.debug_${name}`,
    read: () => Uint8Array.from(bytes),
  }));
  return openDwarf({ littleEndian: true, sections });
}

const TABLES = {
  str: [...text("zero"), ...text("one")],
  line_str: text("line"),
  str_offsets: [...u64(0), ...u32(0), ...u32(5)],
  addr: [...u64(0), ...u64(0xfedc_ba98_7654_3210n)],
};
const HIGH = 0xfedc_ba98_7654_3210n;

const FORMS = [
  ["addr", 0x01, u64(HIGH), "address", HIGH],
  ["block2", 0x03, [2, 0, 7, 8], "block", [7, 8]],
  ["block4", 0x04, [...u32(1), 7], "block", [7]],
  ["data2", 0x05, [1, 2], "number", 0x201],
  ["data4", 0x06, u32(0xffff_ffff), "number", 0xffff_ffff],
  ["data8", 0x07, u64(HIGH), "bigint", HIGH],
  ["string", 0x08, text("here"), "string", "here"],
  ["block", 0x09, [1, 9], "block", [9]],
  ["block1", 0x0a, [9, 0x03, ...u64(HIGH)], "address", HIGH],
  ["data1", 0x0b, [200], "bigint", 200n],
  ["flag", 0x0c, [1], "number", 1],
  ["sdata", 0x0d, [0x80, 0x7f], "number", -128],
  ["strp", 0x0e, u32(5), "string", "one"],
  ["udata", 0x0f, uleb(HIGH), "bigint", HIGH],
  ["ref_addr", 0x10, u32(1), "number", undefined],
  ["ref1", 0x11, [1], "number", undefined],
  ["ref2", 0x12, [1, 0], "number", undefined],
  ["ref4", 0x13, u32(1), "number", undefined],
  ["ref8", 0x14, u64(1), "number", undefined],
  ["ref_udata", 0x15, uleb(300), "number", undefined],
  ["indirect", 0x16, [0x16, 0x05, 3, 0], "number", 3],
  ["sec_offset", 0x17, u32(77), "number", 77],
  ["exprloc", 0x18, [2, 0xa1, 1], "address", HIGH],
  ["exprloc that goes on", 0x18, [4, 0xa1, 1, 0x23, 8], "address", undefined],
  ["flag_present", 0x19, [], "number", 1],
  ["strx", 0x1a, [1], "string", "one"],
  ["addrx", 0x1b, [1], "address", HIGH],
  ["ref_sup4", 0x1c, u32(0), "number", undefined],
  ["strp_sup", 0x1d, u32(0), "number", undefined],
  ["data16", 0x1e, [...u64(1), ...u64(2)], "block", [...u64(1), ...u64(2)]],
  ["line_strp", 0x1f, u32(0), "string", "line"],
  ["ref_sig8", 0x20, u64(HIGH), "bigint", undefined],
  ["implicit_const", 0x21, [], "number", -2, [0x7e]],
  ["loclistx", 0x22, uleb(300), "number", undefined],
  ["rnglistx", 0x23, uleb(300), "number", undefined],
  ["ref_sup8", 0x24, u64(0), "number", undefined],
  ...[1, 2, 3, 4].map((size) => [`strx${size}`, 0x24 + size, u32(1).slice(0, size), "string", "one"]),
  ...[1, 2, 3, 4].map((size) => [`addrx${size}`, 0x28 + size, u32(1).slice(0, size), "address", HIGH]),
  ["GNU_addr_index", 0x1f01, [1], "address", HIGH],
  ["GNU_str_index", 0x1f02, [0], "string", "zero"],
  ["GNU_ref_alt", 0x1f20, u32(0), "number", undefined],
  ["GNU_strp_alt", 0x1f21, u32(0), "number", undefined],
  ["LLVM_addrx_offset", 0x2001, [1, ...u32(0x20)], "address", HIGH + 0x20n],
  ["LLVM_addrx_offset from discarded code", 0x2001, [0, ...u32(0x20)], "address", 0n],
];

test.each(FORMS)("reads and skips DW_FORM_%s", (_, form, bytes, method, expected, implicit) => {
  const after = { attributes: [[DW_AT.decl_line, 0x0b, [42]]] };
  const root = { children: true, attributes: [[DW_AT.const_value, form, bytes, implicit], ...after.attributes] };
  const entry = dwarfOf([root, after], TABLES).units[0].entries();
  entry.next();
  const value = entry[method](DW_AT.const_value);
  expect(method === "string" ? decodeText(value) : method === "block" ? [...value] : value).toEqual(expected);
  expect(entry.number(DW_AT.decl_line)).toBe(42);
  expect([entry.next(), entry.depth, entry.number(DW_AT.decl_line), entry.next()]).toEqual([true, 1, 42, false]);
});

const LLVM_LIST = "/usr/include/llvm-22/llvm/BinaryFormat/Dwarf.def";
test.skipIf(!existsSync(LLVM_LIST))("the forms above are all that LLVM 22 lists", () => {
  const listed = [...readFileSync(LLVM_LIST, "utf8").matchAll(/^HANDLE_DW_FORM\((0x\w+)/gm)].map(([, code]) => +code);
  expect(new Set(FORMS.map(([, code]) => code))).toEqual(new Set(listed));
});

test("reads every kind of range list entry", () => {
  const rnglists = [
    ...[1, 0, 4, 1, 2], // base_addressx, offset_pair
    ...[2, 1, 2], // startx_endx
    ...[3, 3, 1], // startx_length
    ...[5, ...u64(40), 4, 0, 1], // base_address, offset_pair
    ...[5, ...u64(2n ** 64n - 1n), 4, 3, 5], // A discarded base, which must not wrap round.
    ...[1, 4, 4, 3, 5], // So is one that the linker set to 0.
    ...[6, ...u64(50), ...u64(51)], // start_end
    ...[7, ...u64(60), 2], // start_length
    0,
  ];
  const ranges = [DW_AT.ranges, 0x17, u32(0)];
  const entries = [
    { children: true, attributes: [ranges] },
    { tag: DW_TAG.subprogram, attributes: [ranges] },
  ];
  const dwarf = dwarfOf(entries, { rnglists, addr: [10, 20, 22, 30, 0].flatMap(u64) });
  const covered = Array.from({ length: 70 }, (_, pc) => pc).filter((pc) => dwarf.framesAt(BigInt(pc)).length > 0);
  expect(covered).toEqual([11, 20, 21, 30, 40, 50, 60, 61]);
});

test("a unit with no entry hides nothing of the others", () => {
  const code = [
    [DW_AT.low_pc, 0x01, u64(16)],
    [DW_AT.high_pc, 0x06, u32(8)],
  ];
  const unit = (values) => [...u32(8 + values.length), 5, 0, 1, 8, ...u32(0), ...values];
  const values = code.flatMap((attribute) => attribute[2]);
  const entries = [
    { children: true, attributes: code },
    { tag: DW_TAG.subprogram, attributes: code },
  ];
  const dwarf = dwarfOf(entries, { info: [...unit([1, ...values, 2, ...values, 0]), ...unit([0]), ...unit([0, 0])] });
  expect([15n, 16n, 24n].map((address) => dwarf.framesAt(address).length)).toEqual([0, 1, 0]);
});

test("walks entries nested a hundred thousand deep", () => {
  const depth = 100_000;
  const body = [5, 0, 1, 8, ...u32(0), ...new Array(depth).fill(1)];
  const dwarf = dwarfOf([{ children: true, attributes: [] }], { info: [...u32(body.length), ...body] });
  const entry = dwarf.units[0].entries();
  let deepest = 0;
  while (entry.next()) deepest = entry.depth;
  expect(deepest).toBe(depth - 1);
});

test.each([
  ["a cycle of origins", "limit", [DW_AT.abstract_origin, 0x13, u32(ROOT_OFFSET)]],
  ["an origin outside every unit", "malformed", [DW_AT.specification, 0x10, u32(9999)]],
  ["a name that dwz moved away", "unsupported", [DW_AT.name, 0x1f21, u32(0)]],
  ["an unknown form", "unsupported", [DW_AT.name, 0x7777, []]],
  ["a string in an absent section", "missing", [DW_AT.name, 0x0e, u32(0)]],
])("refuses %s", (_, code, attribute) => {
  const dwarf = dwarfOf([{ tag: DW_TAG.subprogram, attributes: [attribute] }]);
  expect(thrownBy(() => [...dwarf.functions()])).toMatchObject({ name: "FormatError", code });
});

test("refuses entries that share one long range list, which would take quadratic time", () => {
  const rnglists = [7, ...u64(1), 1, ...new Array(20_000).fill([4, 0, 0]).flat(), 0];
  const subprogram = { tag: DW_TAG.subprogram, attributes: [[DW_AT.ranges, 0x17, u32(0)]] };
  const dwarf = dwarfOf(new Array(1000).fill(subprogram), { rnglists });
  expect(thrownBy(() => dwarf.framesAt(1n))).toMatchObject({ code: "limit", section: ".debug_rnglists" });
});

test("reads one line table that hundreds of units share, with each one's own folder", () => {
  const UNITS = 300;
  const header = [1, 1, 1, 0, 1, 10, ...[0, 1, 1, 1, 1, 0, 0, 0, 1], 0, ...text("a.c"), 0, 0, 0, 0];
  const rows = [0, 9, 2, ...u64(1), 1, ...new Array(20_000).fill([3, 1, 11]).flat(), 0, 1, 1];
  const table = [4, 0, ...u32(header.length), ...header, ...rows];
  const code = (unit) => [...u64(unit + 1), ...u64(unit + 2)];
  const info = Array.from({ length: UNITS }, (_, unit) => {
    const body = [4, 0, ...u32(0), 8, 1, ...u32(0), ...text(`/${unit % 2}`), ...code(unit), 2, ...code(unit), 0];
    return [...u32(body.length), ...body];
  });
  const pcs = [DW_AT.low_pc, 0x01, DW_AT.high_pc, 0x01, 0, 0];
  const abbrev = [1, 0x11, 1, DW_AT.stmt_list, 0x17, DW_AT.comp_dir, 0x08, ...pcs, 2, DW_TAG.subprogram, 0, ...pcs, 0];
  const dwarf = dwarfOf([], { info: info.flat(), abbrev, line: [...u32(table.length), ...table] });
  for (let unit = 0; unit < UNITS; unit++) {
    expect(dwarf.framesAt(BigInt(unit + 1))).toMatchObject([{ file: `/${unit % 2}/a.c`, line: unit + 1 }]);
  }
});

test("copies out annotations' strings from anywhere in a large section, and from the entries", () => {
  const names = ["first", "x".repeat(700_000), "", "last"];
  const str = [...text("Key"), ...names.flatMap(text)];
  const offsets = names.map((_, index) => names.slice(0, index).reduce((at, name) => at + name.length + 1, 4));
  const variableWith = (form, bytes) => [
    { tag: DW_TAG.subprogram, children: true, attributes: [] },
    { tag: DW_TAG.variable, children: true, attributes: [] },
    {
      tag: DW_TAG.LLVM_annotation,
      attributes: [
        [DW_AT.name, 0x0e, u32(0)],
        [DW_AT.const_value, form, bytes],
      ],
    },
  ];
  function stringsOf(form, bytes) {
    const variables = readAnnotatedVariables(dwarfOf(variableWith(form, bytes), { str }).units[0].entries(), [
      Buffer.from("Key"),
    ]);
    const strings = new AnnotationStrings();
    strings.add(variables, [0, 0], 0);
    const { bytes: all, spans } = strings.finish();
    return [0, 2].map((at) => decodeText(all.subarray(spans[at], spans[at] + spans[at + 1])));
  }
  for (const [index, name] of names.entries()) expect(stringsOf(0x0e, u32(offsets[index]))).toEqual([name, name]);
  expect(stringsOf(0x08, text("here"))).toEqual(["here", "here"]);
  for (const offset of [str.length, str.length + 1]) {
    expect(thrownBy(() => stringsOf(0x0e, u32(offset)))).toMatchObject({ code: "truncated", section: ".debug_str" });
  }
});

test("refuses a version from the future", () => {
  expect(thrownBy(() => dwarfOf([], {}, 6))).toMatchObject({ code: "unsupported-version", section: ".debug_info" });
});

test("of overlapping ranges the last wins, before and after they are sorted", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(40), fc.nat(40)), { maxLength: 20 }), (ranges) => {
      const code = (start, end) => [
        [DW_AT.low_pc, 0x01, u64(start + 1)],
        [DW_AT.high_pc, 0x01, u64(end + 1)],
      ];
      const subprograms = ranges.map(([start, end], line) => ({
        tag: DW_TAG.subprogram,
        attributes: [...code(start, end), [DW_AT.decl_line, 0x0b, [line]]],
      }));
      const dwarf = dwarfOf([{ children: true, attributes: code(0, 50) }, ...subprograms]);
      const pcs = Array.from({ length: 126 }, (_, query) => query % 42);
      const expected = pcs.map((pc) => ranges.findLastIndex(([start, end]) => start <= pc && pc < end));
      expect(pcs.map((pc) => dwarf.framesAt(BigInt(pc + 1))[0]?.function.declLine ?? -1)).toEqual(expected);
    }),
    PROPERTY_RUNS,
  );
});
