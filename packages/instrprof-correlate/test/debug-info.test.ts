import { openDwarf } from "@profkit/dwarf";
import { openElf } from "@profkit/elf-sections";
import { ProfileMerger, readRawHeaders, summarizeProfile } from "@profkit/instrprof-format";
import { openMachO } from "@profkit/macho-sections";
import { decodeText, encodeText } from "@profkit/primitives";
import { decompress } from "@profkit/primitives/compression";
import { expectOnlyFormatErrors, thrownBy } from "@profkit/testing";
import { expect, test, vi } from "vitest";
import { createCorrelator, readDebugInfoMetadata, writeMetadataYaml } from "../src/index.js";
import { read, withSections } from "./cases.js";

vi.mock("@profkit/primitives/compression", { spy: true });

const BASIC = "llvm22-debug-info";
const DSYM = "prog.dSYM/Contents/Resources/DWARF/prog";
const elf = openElf(read(BASIC, "prog"));

test("ELF metadata is what llvm-profdata prints", () => {
  expect(writeMetadataYaml(readDebugInfoMetadata(elf))).toBe(read(BASIC, "expected.yaml").toString());
});

test("Mach-O metadata is what llvm-profdata prints, from the dSYM alone or with its executable", () => {
  const [[dsym], [executable]] = [DSYM, "prog"].map((file) => openMachO(read("macho", file)));
  const expected = read("macho", "expected.yaml").toString();
  expect(writeMetadataYaml(readDebugInfoMetadata(dsym))).toBe(expected);
  expect(writeMetadataYaml(readDebugInfoMetadata(executable, { dwarf: openDwarf(dsym) }))).toBe(expected);
  expect(thrownBy(() => readDebugInfoMetadata(executable))).toMatchObject({ code: "missing" });
});

test("a Mach-O binary pairs with a header that has no build id", () => {
  const [dsym] = openMachO(read("macho", DSYM));
  const [header] = readRawHeaders(read("llvm22-debug-info-no-id", "lite.proflite"));
  const counterByteLength = dsym.section("__llvm_prf_cnts").byteLength;
  const functions = createCorrelator([{ object: dsym }])({ ...header, counterByteLength });
  expect(functions.map(({ name }) => decodeText(name))).toContain("_Z5weighi");
});

test("debug-info correlation needs no zlib, where binary correlation does", () => {
  const correlate = (name) => {
    const merger = new ProfileMerger({ correlate: createCorrelator([{ object: openElf(read(name, "prog")) }]) });
    merger.add(read(name, "lite.proflite"));
    return summarizeProfile(merger.finish());
  };
  decompress.mockClear();
  correlate(BASIC);
  expect(decompress).not.toHaveBeenCalled();
  correlate("llvm19-binary");
  expect(decompress).toHaveBeenCalled();
});

test("a function with counters outside their section is named and left out", () => {
  const all = readDebugInfoMetadata(elf).functions;
  const last = all.reduce((a, b) => (a.counterOffset > b.counterOffset ? a : b));
  const object = withSections(elf, ({ name }) => name === "__llvm_prf_cnts" && { byteLength: last.counterOffset });
  const warnings = [];
  const { functions } = readDebugInfoMetadata(object, { onWarning: (warning) => warnings.push(warning) });
  expect(functions).toEqual(all.filter((each) => each !== last));
  expect(warnings).toMatchObject([{ code: "address-out-of-range", functionName: decodeText(last.name) }]);
});

test("damage to the tables that only `show` reads gives only a FormatError", () => {
  for (const target of [".debug_info", ".debug_line", ".debug_line_str"]) {
    expectOnlyFormatErrors(elf.section(target).read(), (damaged) =>
      writeMetadataYaml(
        readDebugInfoMetadata(withSections(elf, ({ name }) => name === target && { read: () => damaged })),
      ),
    );
  }
});

test.each([
  ["_Z1fv.llvm.1", "_Z1fv.llvm.1"],
  ["a.c;it's", "'a.c;it''s'"],
  ["null", "'null'"],
  ["12", "'12'"],
  ["", "''"],
  ['é"\n\x1b', '"é\\"\\x0A\\x1B"'],
])("the name %j stays one YAML string", (name, expected) => {
  const descriptions = [{ name: encodeText(name), hash: 1n, counterOffset: 0, counterCount: 1 }];
  expect(writeMetadataYaml({ descriptions })).toContain(`  - Function Name:   ${expected}\n`);
});
