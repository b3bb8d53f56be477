// Writes an ELF file whose probe sections are a real x86-64 binary's, repeated under new names, GUIDs and addresses.
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { type ElfFile, openElf, SymbolType } from "@profkit/elf-sections";
import { nameHash } from "@profkit/llvm-support";
import { ByteWriter, Cursor, decodeText } from "@profkit/primitives";

/** The distance between one copy's code and the next one's. */
export const COPY_STRIDE = 2n ** 24n;

interface SectionPlan {
  readonly name: string;
  readonly type: number;
  readonly link?: number;
  readonly write: (out: ByteWriter, copy: number) => void;
}

const [SHT_PROGBITS, SHT_SYMTAB, SHT_STRTAB, SHT_NOBITS] = [1, 2, 3, 8];
const [HEADER_BYTES, SYMBOL_BYTES] = [64, 24];
const ALLOCATED_CODE = 6;
const GLOBAL_FUNCTION = 0x12;

/** Repeats `input` until its section `measured` reaches `byteLength`. Measuring descriptors leaves the probes out. */
export function writeScaledBinary(
  input: string,
  output: string,
  measured: ".pseudo_probe" | ".pseudo_probe_desc",
  byteLength: number,
): void {
  const bytes = readFileSync(input);
  const elf = openElf(bytes);
  const copies = Math.ceil(byteLength / contentsOf(elf, measured).length);
  const plans = planSections(elf).filter(({ name }) => measured === ".pseudo_probe" || name !== ".pseudo_probe");
  writeElf(output, bytes.subarray(0, HEADER_BYTES), plans, copies);
}

function contentsOf(elf: ElfFile, name: string): Uint8Array {
  const section = elf.section(name);
  if (section === undefined) throw new Error(`the binary has no ${name}`);
  return section.read();
}

function planSections(elf: ElfFile): SectionPlan[] {
  const symbols = elf.symbols();
  const functions = [...symbols.type.keys()]
    .filter((row) => symbols.type[row] === SymbolType.function && symbols.section[row] !== 0)
    .map((row) => ({ name: symbols.name(row), address: symbols.address[row], size: symbols.byteLength[row] }));
  const descriptors = [...descriptorEntries(contentsOf(elf, ".pseudo_probe_desc"))];
  const names = new Map([...functions, ...descriptors].map(({ name }) => [nameHash(name), name]));
  const guidsIn = (copy: number): Map<string | undefined, bigint> =>
    new Map([...names.values()].map((name) => [name, nameHash(`${name}_${copy}`)]));
  const probes = new Cursor(contentsOf(elf, ".pseudo_probe"));
  const guidFields = [...guidOffsets(probes)].map((at) => ({
    at,
    name: names.get(probes.view.getBigUint64(at, true)),
  }));
  let nameOffset = 1;

  function writeSymbols(out: ByteWriter, copy: number): void {
    if (copy === 0) out.zeros(SYMBOL_BYTES);
    for (const { name, address, size } of functions) {
      out.u32(nameOffset);
      out.u16(GLOBAL_FUNCTION);
      out.u16(1);
      out.u64(address + COPY_STRIDE * BigInt(copy));
      out.u64(size);
      nameOffset += Buffer.byteLength(`${name}_${copy}\0`);
    }
  }
  function writeNames(out: ByteWriter, copy: number): void {
    if (copy === 0) out.u8(0);
    for (const { name } of functions) out.text(`${name}_${copy}\0`);
  }
  function writeProbes(out: ByteWriter, copy: number): void {
    const guids = guidsIn(copy);
    out.bytes(probes.data);
    for (const { at, name } of guidFields) out.patchU64(at, guids.get(name) ?? 0n);
  }
  function writeDescriptors(out: ByteWriter, copy: number): void {
    const guids = guidsIn(copy);
    for (const { name, checksum } of descriptors) {
      const renamed = Buffer.from(`${name}_${copy}`);
      out.u64(guids.get(name) ?? 0n);
      out.u64(checksum);
      out.uleb(renamed.length);
      out.bytes(renamed);
    }
  }
  return [
    { name: ".text", type: SHT_NOBITS, write: (): void => {} },
    { name: ".symtab", type: SHT_SYMTAB, link: 3, write: writeSymbols },
    { name: ".strtab", type: SHT_STRTAB, write: writeNames },
    { name: ".pseudo_probe", type: SHT_PROGBITS, write: writeProbes },
    { name: ".pseudo_probe_desc", type: SHT_PROGBITS, write: writeDescriptors },
  ];
}

function* descriptorEntries(section: Uint8Array): Generator<{ checksum: bigint; name: string }> {
  for (const cursor = new Cursor(section); !cursor.atEnd; ) {
    cursor.skip(8);
    yield { checksum: cursor.u64(), name: decodeText(cursor.bytes(cursor.uleb())) };
  }
}

/** Where the GUIDs of records and sentinels lie, in a section of the symbol-relative form. */
function* guidOffsets(cursor: Cursor): Generator<number> {
  const [IS_DELTA, HAS_DISCRIMINATOR] = [0x80, 0x40];
  for (let pendingInlinees = 0; !cursor.atEnd; ) {
    if (pendingInlinees > 0) {
      cursor.uleb();
      pendingInlinees--;
    }
    yield cursor.position;
    cursor.skip(8);
    const probeCount = cursor.uleb();
    pendingInlinees += cursor.uleb();
    for (let i = 0; i < probeCount; i++) {
      cursor.uleb();
      const tag = cursor.u8();
      if (tag & IS_DELTA) cursor.sleb();
      else {
        yield cursor.position;
        cursor.skip(8);
      }
      if (tag & HAS_DISCRIMINATOR) cursor.uleb();
    }
  }
}

function writeElf(path: string, originalHeader: Uint8Array, contents: readonly SectionPlan[], copies: number): void {
  const sectionNames = `\0${contents.map(({ name }) => `${name}\0`).join("")}.shstrtab\0`;
  const writeSectionNames = (out: ByteWriter, copy: number): void => out.text(copy === 0 ? sectionNames : "");
  const plans: SectionPlan[] = [...contents, { name: ".shstrtab", type: SHT_STRTAB, write: writeSectionNames }];
  const file = openSync(path, "w");
  writeFileSync(file, originalHeader);
  const table = new ByteWriter();
  table.zeros(HEADER_BYTES);
  let end = HEADER_BYTES;
  for (const { name, type, link = 0, write } of plans) {
    const start = end;
    for (let copy = 0; copy < copies; copy++) {
      const out = new ByteWriter();
      write(out, copy);
      writeFileSync(file, out.finish());
      end += out.byteLength;
    }
    const [isCode, isSymbols] = [type === SHT_NOBITS, type === SHT_SYMTAB];
    for (const field of [sectionNames.indexOf(`\0${name}\0`) + 1, type]) table.u32(field);
    for (const field of [isCode ? ALLOCATED_CODE : 0, 0, start]) table.u64(field);
    table.u64(isCode ? COPY_STRIDE * BigInt(copies) : end - start);
    for (const field of [link, isSymbols ? 1 : 0]) table.u32(field);
    for (const field of [1, isSymbols ? SYMBOL_BYTES : 0]) table.u64(field);
  }
  const padding = new Uint8Array((8 - (end % 8)) % 8);
  writeFileSync(file, padding);
  writeFileSync(file, table.finish());
  writeSync(file, headerFor(originalHeader, end + padding.length, plans.length + 1), 0, HEADER_BYTES, 0);
  closeSync(file);
}

/** The header of a file with no program headers, whose last section holds the sections' names. */
function headerFor(original: Uint8Array, sectionTableOffset: number, sectionCount: number): Buffer {
  const [E_PHOFF, E_SHOFF, E_PHNUM, E_SHNUM, E_SHSTRNDX] = [32, 40, 56, 60, 62];
  const header = Buffer.from(original);
  header.writeBigUInt64LE(0n, E_PHOFF);
  header.writeBigUInt64LE(BigInt(sectionTableOffset), E_SHOFF);
  header.writeUInt16LE(0, E_PHNUM);
  header.writeUInt16LE(sectionCount, E_SHNUM);
  header.writeUInt16LE(sectionCount - 1, E_SHSTRNDX);
  return header;
}
