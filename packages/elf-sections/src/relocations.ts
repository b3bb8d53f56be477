import { Cursor } from "@profkit/primitives";
import { type Header, readSize } from "./header.js";
import type { ElfSection } from "./sections.js";
import type { ElfSymbols } from "./symbols.js";

export const [SHT_RELA, SHT_REL] = [4, 9];
export const SHT_CREL = 0x4000_0014;
const R_NONE = 0;

// By `e_machine`: the relocation types that store "symbol + addend", and how many bytes each fills.
const ABSOLUTE_WIDTHS: Readonly<Record<number, Readonly<Record<number, 4 | 8>>>> = {
  3: { 1: 4 }, // i386
  20: { 1: 4 }, // PowerPC
  21: { 1: 4, 38: 8 }, // PowerPC 64
  22: { 4: 4, 22: 8 }, // s390x
  40: { 2: 4 }, // ARM
  62: { 1: 8, 10: 4, 11: 4 }, // x86-64
  183: { 257: 8, 258: 4 }, // AArch64
  243: { 1: 4, 2: 8 }, // RISC-V
  258: { 1: 4, 2: 8 }, // LoongArch
};

/** Applies one relocation section to `contents`, in place. */
export function applyRelocations(
  header: Header,
  relocations: ElfSection,
  contents: Cursor,
  symbols: ElfSymbols,
  sectionAddress: (sectionIndex: number) => bigint,
): void {
  const { littleEndian, pointerSize, machine } = header;
  const entries = new Cursor(relocations.read(), { littleEndian, section: relocations.name });
  if (relocations.type === SHT_CREL) {
    throw entries.error("unsupported", "compact relocations are not supported", "Use the linked binary.");
  }
  const typeBits = pointerSize === 8 ? 32 : 8;
  while (!entries.atEnd) {
    const byteOffset = readSize(entries, header);
    const info = entries.word(pointerSize);
    const addend = relocations.type === SHT_RELA ? entries.word(pointerSize) : undefined;
    const type = Number(BigInt.asUintN(typeBits, info));
    const symbol = Number(info >> BigInt(typeBits));
    if (type === R_NONE) continue;
    const width = ABSOLUTE_WIDTHS[machine]?.[type];
    if (width === undefined) {
      const message = `relocation type ${type} of machine ${machine} is not supported`;
      throw entries.error("unsupported", message, "Use the linked binary.");
    }
    if (symbol >= symbols.length) throw entries.error("malformed", `a relocation names missing symbol ${symbol}`);
    const stored = contents.seek(byteOffset, "a relocation").word(width);
    const value = sectionAddress(symbols.section[symbol]) + symbols.address[symbol] + (addend ?? stored);
    if (width === 8) contents.view.setBigUint64(byteOffset, value, littleEndian);
    else contents.view.setUint32(byteOffset, Number(value & 0xffff_ffffn), littleEndian);
  }
}
