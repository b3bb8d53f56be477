import { type Cursor, decodeText, partitionPoint } from "@profkit/primitives";
import { type AbbreviationTable, readAbbreviations } from "./abbreviations.js";
import { DW_AT } from "./constants.js";
import { readUnsigned } from "./encoding.js";
import { EntryReader } from "./entry-reader.js";
import { type Form, Forms, readStoredNumber, refuseSupplementary } from "./forms.js";
import { type LineHeader, readLineHeader } from "./line-header.js";
import type { Sections } from "./sections.js";
import { readUnitHeaders, type UnitHeader } from "./unit-header.js";

const MAX_REREADS = 64;
const FREE_BYTES = 2 ** 20;
const RECENT_STRINGS = 32;
const NO_BYTES: Uint8Array = new Uint8Array();

/** The units of one `.debug_info` section, which can refer to each other's entries. */
export class UnitList {
  readonly sections: Sections;
  readonly units: readonly Unit[];
  private readonly bytesRead = new Map<Cursor, number>();
  private readonly abbreviationTables = new Map<string, AbbreviationTable>();

  /** `skeleton` is the unit in the binary that these split units complete. */
  constructor(sections: Sections, skeleton?: Unit) {
    this.sections = sections;
    this.units = readUnitHeaders(sections("info")).map((header) => new Unit(this, header, skeleton));
  }

  /** The last unit that starts at or before an offset. */
  unitAt(offset: number): Unit | undefined {
    const { units } = this;
    return units[partitionPoint(units.length, (row) => units[row].header.offset <= offset) - 1];
  }

  /** Accounts for a table that was read, so that overlapping ones cannot take quadratic time. */
  countRead(section: Cursor, byteLength: number): void {
    const total = (this.bytesRead.get(section) ?? 0) + byteLength;
    this.bytesRead.set(section, total);
    if (total > FREE_BYTES + MAX_REREADS * section.data.length) {
      throw section.error("limit", `its tables overlap so much that it would be read over ${MAX_REREADS} times`);
    }
  }

  abbreviations(header: UnitHeader): AbbreviationTable {
    const key = `${header.abbreviationOffset} ${header.version} ${header.addressSize} ${header.offsetSize}`;
    let table = this.abbreviationTables.get(key);
    if (!table) {
      const cursor = this.sections("abbrev").seek(header.abbreviationOffset, "a unit's abbreviations");
      table = readAbbreviations(cursor, Forms.of(header));
      this.countRead(cursor, cursor.position - header.abbreviationOffset);
      this.abbreviationTables.set(key, table);
    }
    return table;
  }
}

/** Where a unit's part of each shared table starts. */
interface Bases {
  readonly stringOffsets: number;
  readonly addresses: number;
  readonly rangeLists: number;
  /** DWARF 4: what a skeleton's split unit adds to its offsets into `.debug_ranges`. */
  readonly splitRanges: number;
}

/** One unit, and the tables through which its attributes are resolved. */
export class Unit {
  readonly list: UnitList;
  readonly header: UnitHeader;
  /** The unit that has the addresses and the line table: the skeleton of a split unit, or else the unit itself. */
  readonly linked: Unit;
  private knownBases: Bases | undefined;
  private knownBasePc: number | undefined;
  private knownLineHeader: LineHeader | undefined;
  private recentStrings: { index: number; bytes: Uint8Array }[] | undefined;
  private spareReader: EntryReader | undefined;

  constructor(list: UnitList, header: UnitHeader, skeleton: Unit | undefined) {
    this.list = list;
    this.header = header;
    this.linked = skeleton ?? this;
  }

  /** A new reader that stands on the root entry. */
  root(): EntryReader {
    const reader = new EntryReader(this);
    reader.next();
    return reader;
  }

  /** A reader that stands on one entry. The next call moves it. */
  entryAt(offset: number): EntryReader {
    this.spareReader ??= new EntryReader(this);
    return this.spareReader.moveTo(offset);
  }

  get bases(): Bases {
    this.knownBases ??= this.readBases();
    return this.knownBases;
  }

  /** What the unit's range lists count from. */
  get basePc(): number {
    this.knownBasePc ??= this.linked.root().pc(DW_AT.low_pc) ?? 0;
    return this.knownBasePc;
  }

  get lineHeader(): LineHeader | undefined {
    if (this.linked !== this) return this.linked.lineHeader;
    this.knownLineHeader ??= this.findLineHeader();
    return this.knownLineHeader;
  }

  /** A cursor on one address of `.debug_addr`. */
  addressSlot(index: number): Cursor {
    const { list, bases, header } = this.linked;
    return list.sections("addr").seek(bases.addresses + index * header.addressSize, "an address");
  }

  /** Reads a value of any string form. For another form it reads nothing. */
  readString(cursor: Cursor, form: Form): Uint8Array | undefined {
    switch (form.kind) {
      case "stringIndex":
        return this.indexedString(readStoredNumber(cursor, form));
      case "stringOffset":
        return this.stringAt("str", readStoredNumber(cursor, form));
      case "lineStringOffset":
        return this.stringAt("line_str", readStoredNumber(cursor, form));
      case "string":
        return cursor.cString();
      default:
        return refuseSupplementary(cursor, form);
    }
  }

  private stringAt(section: "str" | "line_str", offset: number): Uint8Array {
    return this.list.sections(section).seek(offset, "a string").cString();
  }

  // A few strings, such as the keys of annotations, recur in entry after entry.
  private indexedString(index: number): Uint8Array {
    this.recentStrings ??= Array.from({ length: RECENT_STRINGS }, () => ({ index: -1, bytes: NO_BYTES }));
    const recent = this.recentStrings[index % RECENT_STRINGS];
    if (recent.index !== index) {
      recent.bytes = this.stringAt("str", this.stringOffset(index));
      recent.index = index;
    }
    return recent.bytes;
  }

  private stringOffset(index: number): number {
    const { offsetSize } = this.header;
    const slot = this.bases.stringOffsets + index * offsetSize;
    return readUnsigned(this.list.sections("str_offsets").seek(slot, "a string's offset"), offsetSize);
  }

  private readBases(): Bases {
    const root = this.root();
    // A split unit states no bases: its tables start after their headers, which DWARF 4 does not have.
    const lengthSize = this.header.offsetSize === 8 ? 12 : 4;
    return {
      stringOffsets: root.number(DW_AT.str_offsets_base) ?? (this.header.version >= 5 ? lengthSize + 4 : 0),
      addresses: root.number(DW_AT.addr_base) ?? root.number(DW_AT.GNU_addr_base) ?? 0,
      rangeLists: root.number(DW_AT.rnglists_base) ?? lengthSize + 8,
      splitRanges: root.number(DW_AT.GNU_ranges_base) ?? 0,
    };
  }

  private findLineHeader(): LineHeader | undefined {
    const root = this.root();
    const offset = root.number(DW_AT.stmt_list);
    if (offset === undefined) return undefined;
    const directory = decodeText(root.string(DW_AT.comp_dir) ?? NO_BYTES);
    const section = this.list.sections("line").seek(offset, "a line table");
    const header = readLineHeader(section, this, directory);
    this.list.countRead(section, header.program.baseOffset - offset);
    return header;
  }
}
