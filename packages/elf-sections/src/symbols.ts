import { Cursor, decodeText, FormatError, halvesOf } from "@profkit/primitives";
import type { Header } from "./header.js";
import { type ElfSection, linkedSection, SHN_XINDEX } from "./sections.js";

/** The values of {@link ElfSymbols.type}. */
export const SymbolType = {
  none: 0,
  object: 1,
  function: 2,
  section: 3,
  file: 4,
  tls: 6,
  indirectFunction: 10,
} as const;

/** A symbol table as columns, in file order. Row 0 is ELF's null symbol. */
export interface ElfSymbols {
  readonly length: number;
  /** In a relocatable object, the offset in the symbol's section. ARM's Thumb bit is cleared. */
  readonly address: BigUint64Array;
  readonly byteLength: Float64Array;
  /** A {@link SymbolType}. */
  readonly type: Uint8Array;
  /** 0 local, 1 global, 2 weak. */
  readonly binding: Uint8Array;
  /** The index of the section that defines the symbol; 0 if it is undefined, absolute or common. */
  readonly section: Uint32Array;
  name(row: number): string;
  /** A view of the name, not a copy. */
  nameBytes(row: number): Uint8Array;
  /** The string table, and where each name starts in it, for work on all names at once. */
  readonly nameTable?: { readonly bytes: Uint8Array; readonly offsets: Uint32Array };
}

export const [SHT_SYMTAB, SHT_DYNSYM] = [2, 11];
const SHT_SYMTAB_SHNDX = 18;
const SHN_LORESERVE = 0xff00;
const EM_ARM = 40;
const LAYOUTS = {
  4: { entrySize: 16, value: 4, size: 8, info: 12, section: 14 },
  8: { entrySize: 24, value: 8, size: 16, info: 4, section: 6 },
} as const;

/** Reads one symbol table. With none, the result has no rows. */
export function readSymbols(header: Header, sections: readonly ElfSection[], table?: ElfSection): ElfSymbols {
  const { littleEndian, pointerSize } = header;
  const layout = LAYOUTS[pointerSize];
  const { view } = new Cursor(table?.read() ?? new Uint8Array(0));
  const names = table ? linkedSection(sections, table).read() : new Uint8Array(0);
  const symbols = new SymbolColumns(Math.floor(view.byteLength / layout.entrySize), names);
  const farSections = sections.find(({ type, link }) => type === SHT_SYMTAB_SHNDX && link === table?.index);
  const far = new Cursor(farSections?.read() ?? new Uint8Array(0), { littleEndian, section: ".symtab_shndx" });
  const low = (at: number): number => view.getUint32(littleEndian ? at : at + pointerSize - 4, littleEndian);
  const high = (at: number): number =>
    pointerSize === 4 ? 0 : view.getUint32(littleEndian ? at + 4 : at, littleEndian);
  const address = halvesOf(symbols.address);

  for (let row = 0, at = 0; row < symbols.length; row++, at += layout.entrySize) {
    const info = view.getUint8(at + layout.info);
    const section = view.getUint16(at + layout.section, littleEndian);
    const thumbBit = header.machine === EM_ARM && (info & 0xf) === SymbolType.function ? 1 : 0;
    symbols.nameOffset[row] = view.getUint32(at, littleEndian);
    address[2 * row] = low(at + layout.value) & ~thumbBit;
    address[2 * row + 1] = high(at + layout.value);
    symbols.byteLength[row] = high(at + layout.size) * 2 ** 32 + low(at + layout.size);
    symbols.type[row] = info & 0xf;
    symbols.binding[row] = info >> 4;
    if (section === SHN_XINDEX) symbols.section[row] = far.seek(4 * row).u32();
    else if (section < SHN_LORESERVE) symbols.section[row] = section;
  }
  return symbols;
}

class SymbolColumns implements ElfSymbols {
  readonly length: number;
  readonly address: BigUint64Array;
  readonly byteLength: Float64Array;
  readonly type: Uint8Array;
  readonly binding: Uint8Array;
  readonly section: Uint32Array;
  readonly nameOffset: Uint32Array;
  readonly #names: Uint8Array;
  readonly #words: DataView;

  constructor(length: number, names: Uint8Array) {
    this.length = length;
    this.address = new BigUint64Array(length);
    this.byteLength = new Float64Array(length);
    this.type = new Uint8Array(length);
    this.binding = new Uint8Array(length);
    this.section = new Uint32Array(length);
    this.nameOffset = new Uint32Array(length);
    this.#names = names;
    this.#words = new Cursor(names).view;
  }

  get nameTable(): { bytes: Uint8Array; offsets: Uint32Array } {
    return { bytes: this.#names, offsets: this.nameOffset };
  }

  name(row: number): string {
    return decodeText(this.nameBytes(row));
  }

  nameBytes(row: number): Uint8Array {
    const start = this.nameOffset[row];
    if (start === undefined) throw new RangeError(`no symbol ${row}`);
    const end = this.#endOfName(start);
    if (end < this.#names.length) return this.#names.subarray(start, end);
    throw new FormatError({ code: "malformed", message: `the name of symbol ${row} runs past its string table` });
  }

  // Mangled names are long, and testing four bytes at once is several times as fast as `indexOf`.
  #endOfName(start: number): number {
    const names = this.#names;
    const words = this.#words;
    let at = start;
    for (; at + 4 <= names.length; at += 4) {
      const word = words.getInt32(at, true);
      if ((word - 0x0101_0101) & ~word & 0x8080_8080) break;
    }
    while (at < names.length && names[at] !== 0) at++;
    return at;
  }
}
