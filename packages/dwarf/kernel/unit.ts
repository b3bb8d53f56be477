import { fail } from "@profkit/primitives/kernel/host";
import { ADDR, IN_LINE_STR, IN_PLACE, IN_STR, STR_OFFSETS, STRING_PLACES, SUPPLEMENTARY_VALUE } from "../src/protocol";
import { AbbreviationTable } from "./abbreviations";
import { Encoding, Form, Kind, kindOf, readStored } from "./forms";
import { loadSection } from "./host";
import { Piece, READER_BYTES, Reader, readerAt } from "./reader";

// Beyond every section, yet small enough that no sum of such numbers wraps.
const FAR: u64 = u64(1) << 48;
const table = readerAt(memory.data(READER_BYTES));

/** One unit, and the tables through which its attributes are resolved. */
@unmanaged
export class Unit {
  id: u32;
  bytes: Piece;
  /** Where it starts in its section. */
  offset: u64;
  /** The address of its root entry. */
  root: usize;
  version: u32;
  addressSize: u32;
  offsetSize: u32;
  encoding: Encoding;
  abbreviations: AbbreviationTable;
  /** The unit that has the addresses and the line table: the skeleton of a split unit, or else the unit itself. */
  linked: Unit;
  // Where its part of each shared table starts.
  stringOffsetsBase: u64;
  addressesBase: u64;
  rangeListsBase: u64;
  /** DWARF 4: what a skeleton's split unit adds to its offsets into `.debug_ranges`. */
  splitRangesBase: u64;
  /** What its range lists count from. */
  basePc: u64;
  hasBasePc: bool;
  hasCodeAtZero: bool;
  // These are 0 until they are first needed.
  lineHeader: usize;
  subprograms: usize;
  /** The `Piece` of each section. */
  sections: usize;

  section(which: u32): Piece {
    const slot = this.sections + 4 * which;
    if (load<usize>(slot) === 0) store<usize>(slot, loadSection(this.id, which));
    return load<Piece>(slot);
  }

  /** One number of a table in a shared section. */
  tableCell(section: u32, base: u64, index: u64, byteLength: u32): u64 {
    const piece = inline.always(this.section(section));
    const offset = min(base, FAR) + min(index, FAR) * byteLength;
    if (!piece.littleEndian || offset + 8 > u64(piece.end - piece.start))
      return table.open(piece, offset).unsigned(byteLength);
    return load<u64>(piece.start + usize(offset)) & (u64.MAX_VALUE >> (64 - 8 * byteLength));
  }

  addressAt(index: u64): u64 {
    return this.linked.tableCell(ADDR, this.linked.addressesBase, index, this.addressSize);
  }

  /** Reads a value of any string form. For another form it reads nothing. */
  readString(reader: Reader, form: Form): f64 {
    switch (kindOf(form)) {
      case Kind.StringIndex: {
        const index = readStored(reader, form);
        return stringIn(IN_STR, this.tableCell(STR_OFFSETS, this.stringOffsetsBase, index, this.offsetSize));
      }
      case Kind.StringOffset:
        return stringIn(IN_STR, readStored(reader, form));
      case Kind.LineStringOffset:
        return stringIn(IN_LINE_STR, readStored(reader, form));
      case Kind.String:
        return stringIn(IN_PLACE, reader.skipString());
      default:
        refuseSupplementary(reader, form);
        return 0;
    }
  }

  get highestPc(): u64 {
    return u64.MAX_VALUE >> (64 - 8 * this.addressSize);
  }

  /** Linkers give discarded code the address 0, or one of the two highest. */
  isDiscarded(pc: u64): bool {
    return pc === 0 ? !this.hasCodeAtZero : this.highestPc - pc <= 1;
  }
}

export function stringIn(place: u32, offset: u64): f64 {
  return f64(min(offset, FAR) * STRING_PLACES + place);
}

/** Refuses a value that dwz moved to another file, where passing it over would lose a name unnoticed. */
export function refuseSupplementary(reader: Reader, form: Form): void {
  if (kindOf(form) === Kind.Supplementary) fail(SUPPLEMENTARY_VALUE, reader.position, 0, 0);
}
