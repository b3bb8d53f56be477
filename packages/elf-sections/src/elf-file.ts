import {
  type ByteSource,
  Cursor,
  decodeText,
  type ObjectFile,
  type ObjectSegment,
  toByteSource,
} from "@profkit/primitives";
import { findBuildId } from "./build-id.js";
import { type ElfType, type Header, readHeader } from "./header.js";
import { applyRelocations, SHT_CREL, SHT_REL, SHT_RELA } from "./relocations.js";
import { type ElfSection, readSections } from "./sections.js";
import { PT_LOAD, readProgramHeaders } from "./segments.js";
import { type ElfSymbols, readSymbols, SHT_DYNSYM, SHT_SYMTAB } from "./symbols.js";

/** The contents of `.gnu_debuglink`. */
export interface DebugLink {
  readonly fileName: string;
  /** The CRC-32 of the whole debug file. */
  readonly crc32: number;
}

/** An open ELF file. Only its headers and notes have been read. */
export interface ElfFile extends ObjectFile {
  readonly format: "elf";
  readonly type: ElfType;
  /** `e_machine`: 3 is i386, 62 x86-64, 183 AArch64. */
  readonly machine: number;
  readonly sections: readonly ElfSection[];
  section(name: string): ElfSection | undefined;
  /** Reads `.symtab` or, in a stripped file, `.dynsym`. Nothing is cached. */
  symbols(): ElfSymbols;
  /** The separate debug file that this one names. */
  debugLink(): DebugLink | undefined;
  /**
   * A section's contents with its absolute relocations applied, as if each section were at `sectionAddress(index)`
   * (default: 0). In a linked file this is `section.read()`.
   */
  readRelocated(section: ElfSection, sectionAddress?: (sectionIndex: number) => bigint): Uint8Array;
}

/** Opens an ELF file of either word size and byte order. A source must stay open while the result is in use. */
export function openElf(input: Uint8Array | ByteSource): ElfFile {
  return new Elf(toByteSource(input));
}

class Elf implements ElfFile {
  readonly format = "elf";
  readonly type: ElfType;
  readonly machine: number;
  readonly littleEndian: boolean;
  readonly pointerSize: 4 | 8;
  readonly sections: readonly ElfSection[];
  readonly segments: readonly ObjectSegment[];
  readonly buildId: Uint8Array | undefined;
  readonly #header: Header;
  // An object has a relocation section for each of thousands of sections, so both are found once.
  #relocationsByTarget: Map<number, ElfSection> | undefined;
  #relocationSymbols: ElfSymbols | undefined;

  constructor(source: ByteSource) {
    const header = readHeader(source);
    this.#header = header;
    this.type = header.type;
    this.machine = header.machine;
    this.littleEndian = header.littleEndian;
    this.pointerSize = header.pointerSize;
    this.sections = readSections(source, header);
    const programHeaders = readProgramHeaders(source, header, this.sections[0]);
    this.segments = programHeaders.filter(({ type }) => type === PT_LOAD).map(({ segment }) => segment);
    this.buildId = findBuildId(source, header, this.sections, programHeaders);
  }

  section(name: string): ElfSection | undefined {
    return this.sections.find((section) => section.name === name);
  }

  symbols(): ElfSymbols {
    const tableOf = (wanted: number): ElfSection | undefined => this.sections.find(({ type }) => type === wanted);
    return readSymbols(this.#header, this.sections, tableOf(SHT_SYMTAB) ?? tableOf(SHT_DYNSYM));
  }

  debugLink(): DebugLink | undefined {
    const section = this.section(".gnu_debuglink");
    if (!section?.hasBytes) return undefined;
    const cursor = new Cursor(section.read(), { littleEndian: this.littleEndian, section: section.name });
    const fileName = decodeText(cursor.cString());
    cursor.align(4);
    return { fileName, crc32: cursor.u32() };
  }

  readRelocated(section: ElfSection, sectionAddress: (sectionIndex: number) => bigint = () => 0n): Uint8Array {
    if (this.type !== "relocatable") return section.read();
    this.#relocationsByTarget ??= new Map(
      this.sections
        .filter(({ type }) => [SHT_REL, SHT_RELA, SHT_CREL].includes(type))
        .map((table) => [table.info, table]),
    );
    const relocations = this.#relocationsByTarget.get(section.index);
    if (relocations === undefined) return section.read();
    this.#relocationSymbols ??= this.symbols();
    const copy = new Cursor(new Uint8Array(section.read()), { littleEndian: this.littleEndian, section: section.name });
    applyRelocations(this.#header, relocations, copy, this.#relocationSymbols, sectionAddress);
    return copy.data;
  }
}
