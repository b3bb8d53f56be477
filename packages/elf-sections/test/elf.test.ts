import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { toByteSource, toHex } from "@profkit/primitives";
import { openFile } from "@profkit/primitives/node";
import { expectOnlyFormatErrors, lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, it } from "vitest";
import { isElf, openElf } from "../src/index.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const [E_SHOFF, E_SHNUM, SH_OFFSET] = [40, 60, 24];

function readEverything(bytes) {
  const elf = openElf(bytes);
  const symbols = elf.symbols();
  for (let row = 0; row < symbols.length; row++) symbols.name(row);
  for (const section of elf.sections) elf.readRelocated(section);
  return [elf.debugLink(), elf.sections.map((section) => section.byteLength)];
}

describe.each(["little-64", "little-32", "big-64", "big-32"])("%s", (name) => {
  const elf = openElf(fixture(name));
  const [expected] = JSON.parse(fixture(`${name}.json`).toString());

  it("has the header and build id that llvm-readelf prints", () => {
    expect(elf).toMatchObject({
      type: "executable",
      machine: expected.ElfHeader.Machine.Value,
      littleEndian: name.startsWith("little"),
      pointerSize: name.endsWith("64") ? 8 : 4,
    });
    expect(toHex(elf.buildId)).toBe(expected.NoteSections[0].NoteSection.Notes[0]["Build ID"]);
  });

  it("has its sections and segments", () => {
    expect(elf.sections.map((s) => [s.name, s.type, Number(s.address), s.fileOffset, s.byteLength, s.link])).toEqual(
      expected.Sections.map(({ Section: s }) => [s.Name.Name, s.Type.Value, s.Address, s.Offset, s.Size, s.Link]),
    );
    const loads = expected.ProgramHeaders.map((entry) => entry.ProgramHeader).filter((p) => p.Type.Name === "PT_LOAD");
    expect(elf.segments).toEqual(
      loads.map((p) => ({
        address: BigInt(p.VirtualAddress),
        memorySize: BigInt(p.MemSize),
        fileOffset: p.Offset,
        fileSize: p.FileSize,
        executable: p.Flags.Flags.some((flag) => flag.Name === "PF_X"),
      })),
    );
    expect(elf.section(".bss")).toMatchObject({ hasBytes: false, fileSize: 0 });
  });

  it("has its symbols", () => {
    const s = elf.symbols();
    const rows = [...s.type.keys()];
    expect(
      rows.map((i) => [s.name(i), Number(s.address[i]), s.byteLength[i], s.type[i], s.binding[i], s.section[i]]),
    ).toEqual(
      expected.Symbols.map(({ Symbol: t }) => [
        t.Name.Name,
        t.Value,
        t.Size,
        t.Type.Value,
        t.Binding.Value,
        t.Section.Name === "Absolute" ? 0 : t.Section.Value,
      ]),
    );
  });

  it("decompresses sections and reads the debug link", () => {
    const compressed = openElf(fixture(`${name}.compressed`));
    const [packed, plain] = [compressed.section(".debug_info"), elf.section(".debug_info")];
    expect(packed.fileSize).toBeLessThan(packed.byteLength);
    expect(toHex(packed.read())).toBe(toHex(plain.read()));
    expect(toHex(packed.open().read(5, 9))).toBe(toHex(plain.open().read(5, 9)));
    expect(compressed.debugLink()).toEqual({ fileName: name, crc32: crc32(fixture(name)) });
    expect(elf.debugLink()).toBeUndefined();
  });

  it("gives only FormatErrors for damage", () => {
    expectOnlyFormatErrors(fixture(`${name}.compressed`), readEverything, 400);
  });
});

it("refuses what is not ELF, and calls truncation by its name", () => {
  expect(isElf(Buffer.from("MZ"))).toBe(false);
  expect(thrownBy(() => openElf(Buffer.from("#!/bin/sh\n")))).toMatchObject({ code: "unrecognized" });
  expect(thrownBy(() => openElf(fixture("little-64").subarray(0, 2000)))).toMatchObject({ code: "truncated" });
});

it("confines a read to its section", () => {
  const text = openElf(fixture("little-64")).section(".text");
  expect(thrownBy(() => text.open().read(1, text.byteLength))).toMatchObject({ code: "truncated", section: ".text" });
});

it("reads no section's contents when it opens a file", () => {
  const source = toByteSource(fixture("little-64"));
  const offsets = [];
  const read = (offset, length) => offsets.push(offset) && source.read(offset, length);
  const elf = openElf({ byteLength: source.byteLength, read });
  const touched = elf.sections.filter((section) => section.hasBytes && offsets.includes(section.fileOffset));
  expect(touched.map((section) => section.name)).toEqual([".note.gnu.build-id", ".shstrtab"]);
});

it("finds the build id in a file with no section headers", () => {
  const bytes = fixture("little-64");
  bytes.fill(0, E_SHOFF, E_SHOFF + 8).fill(0, E_SHNUM, E_SHNUM + 4);
  expect(openElf(bytes)).toMatchObject({ sections: [], buildId: openElf(fixture("little-64")).buildId });
});

it("reads a section that lies beyond 4 GiB", () => {
  const bytes = fixture("little-64");
  const text = openElf(bytes).section(".text");
  const far = 5 * 2 ** 30;
  bytes.writeBigUInt64LE(BigInt(far), Number(bytes.readBigUInt64LE(E_SHOFF)) + 64 * text.index + SH_OFFSET);
  const path = join(scratchFolder(), "sparse");
  const descriptor = openSync(path, "w");
  writeSync(descriptor, bytes);
  writeSync(descriptor, text.read(), 0, text.byteLength, far);
  closeSync(descriptor);
  const file = openFile(path);
  expect(toHex(openElf(file).section(".text").read())).toBe(toHex(text.read()));
  file.close();
});

describe.skipIf(lacks("llvm-mc-22"))("objects", () => {
  function assemble(triple, text) {
    const folder = scratchFolder();
    const [source, object] = [join(folder, "in.s"), join(folder, "out.o")];
    writeFileSync(source, text);
    run("llvm-mc-22", [`--triple=${triple}`, "--filetype=obj", source, "-o", object]);
    return readFileSync(object);
  }
  const pointing = (directive) => `.text\n.zero 16\n.globl f\nf: .zero 8\n.section .table\n${directive} f+4\n`;

  it.each([
    ["x86_64", ".quad", "1410000000000000"],
    ["i386", ".long", "14100000"],
    ["aarch64_be", ".quad", "0000000000001014"],
    ["armv7", ".long", "14100000"],
    ["powerpc", ".long", "00001014"],
    ["powerpc64le", ".quad", "1410000000000000"],
    ["riscv64", ".quad", "1410000000000000"],
    ["s390x", ".quad", "0000000000001014"],
    ["loongarch64", ".quad", "1410000000000000"],
  ])("applies the absolute relocations of %s, to a copy", (triple, directive, expected) => {
    const bytes = assemble(`${triple}-linux-gnu`, pointing(directive));
    const before = toHex(bytes);
    const elf = openElf(bytes);
    const sectionAddress = (index) => (index === elf.section(".text").index ? 0x1000n : 0n);
    expect(toHex(elf.readRelocated(elf.section(".table"), sectionAddress))).toBe(expected);
    expect(toHex(bytes)).toBe(before);
  });

  it("refuses other relocations", () => {
    const elf = openElf(assemble("x86_64-linux-gnu", ".section .table\n.long f-.\n"));
    expect(thrownBy(() => elf.readRelocated(elf.section(".table")))).toMatchObject({ code: "unsupported" });
  });

  it("gives only FormatErrors for damage", () => {
    expectOnlyFormatErrors(assemble("x86_64-linux-gnu", pointing(".quad")), readEverything, 2000);
  });

  it("reads more than 65,535 sections", () => {
    const text = Array.from({ length: 66_000 }, (_, i) => `.section .s${i}\nf${i}: .byte 1\n`).join("");
    const elf = openElf(assemble("x86_64-linux-gnu", text));
    const symbols = elf.symbols();
    expect(symbols.name(symbols.length - 1)).toBe("f65999");
    expect(elf.sections[symbols.section.at(-1)].name).toBe(".s65999");
  });
});
