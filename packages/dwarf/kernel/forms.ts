import { fail } from "@profkit/primitives/kernel/host";
import { INDIRECT_IMPLICIT, UNKNOWN_FORM } from "../src/protocol";
import { Reader } from "./reader";

/** What a value means, whichever form stores it. */
export enum Kind {
  Absent,
  Address,
  AddressIndex,
  AddressIndexAndOffset,
  Block,
  Unsigned,
  Signed,
  Implicit,
  Present,
  String,
  StringOffset,
  LineStringOffset,
  StringIndex,
  UnitReference,
  SectionReference,
  TypeSignature,
  ListIndex,
  Supplementary,
  Indirect,
}

/** A kind in the low byte, and a size above it: a number of bytes or, if negative, one of the rules below. */
export type Form = i32;

export const NO_FORM: Form = 0;

export const LEB = -1;
const C_STRING = -2;
const INDIRECT = -3;
const LEB_AND_4 = -4;
// A block opens with its length.
export const BLOCK_LEB = -5;
const BLOCK_1 = -6;
const BLOCK_2 = -7;
const BLOCK_4 = -8;

/** A version, the size of an address and that of an offset, a byte each. */
export type Encoding = u32;

export function encodingOf(version: u32, addressSize: u32, offsetSize: u32): Encoding {
  return version | (addressSize << 8) | (offsetSize << 16);
}

export function kindOf(form: Form): Kind {
  return form & 0xff;
}

export function sizeOf(form: Form): i32 {
  return form >> 8;
}

function form(kind: Kind, size: i32): Form {
  return kind | (size << 8);
}

// LLVM's whole list: DWARF 5's table 7.6, the GNU forms that came before it, and one of LLVM's own.
// biome-ignore format: a table
function formWithCode(code: u32, encoding: Encoding): Form {
  const version = encoding & 0xff;
  const addressSize = (encoding >> 8) & 0xff;
  const offsetSize = encoding >> 16;
  switch (code) {
    case 0x01: return form(Kind.Address, addressSize); // addr
    case 0x03: return form(Kind.Block, BLOCK_2); // block2
    case 0x04: return form(Kind.Block, BLOCK_4); // block4
    case 0x05: return form(Kind.Unsigned, 2); // data2
    case 0x06: return form(Kind.Unsigned, 4); // data4
    case 0x07: return form(Kind.Unsigned, 8); // data8
    case 0x08: return form(Kind.String, C_STRING); // string
    case 0x09: return form(Kind.Block, BLOCK_LEB); // block
    case 0x0a: return form(Kind.Block, BLOCK_1); // block1
    case 0x0b: return form(Kind.Unsigned, 1); // data1
    case 0x0c: return form(Kind.Unsigned, 1); // flag
    case 0x0d: return form(Kind.Signed, LEB); // sdata
    case 0x0e: return form(Kind.StringOffset, offsetSize); // strp
    case 0x0f: return form(Kind.Unsigned, LEB); // udata
    case 0x10: return form(Kind.SectionReference, version === 2 ? addressSize : offsetSize); // ref_addr
    case 0x11: return form(Kind.UnitReference, 1); // ref1
    case 0x12: return form(Kind.UnitReference, 2); // ref2
    case 0x13: return form(Kind.UnitReference, 4); // ref4
    case 0x14: return form(Kind.UnitReference, 8); // ref8
    case 0x15: return form(Kind.UnitReference, LEB); // ref_udata
    case 0x16: return form(Kind.Indirect, INDIRECT); // indirect
    case 0x17: return form(Kind.Unsigned, offsetSize); // sec_offset
    case 0x18: return form(Kind.Block, BLOCK_LEB); // exprloc
    case 0x19: return form(Kind.Present, 0); // flag_present
    case 0x1a: return form(Kind.StringIndex, LEB); // strx
    case 0x1b: return form(Kind.AddressIndex, LEB); // addrx
    case 0x1c: return form(Kind.Supplementary, 4); // ref_sup4
    case 0x1d: return form(Kind.Supplementary, offsetSize); // strp_sup
    case 0x1e: return form(Kind.Block, 16); // data16
    case 0x1f: return form(Kind.LineStringOffset, offsetSize); // line_strp
    case 0x20: return form(Kind.TypeSignature, 8); // ref_sig8
    case 0x21: return form(Kind.Implicit, 0); // implicit_const
    case 0x22: return form(Kind.ListIndex, LEB); // loclistx
    case 0x23: return form(Kind.ListIndex, LEB); // rnglistx
    case 0x24: return form(Kind.Supplementary, 8); // ref_sup8
    case 0x25: case 0x26: case 0x27: case 0x28: return form(Kind.StringIndex, code - 0x24); // strx1 to strx4
    case 0x29: case 0x2a: case 0x2b: case 0x2c: return form(Kind.AddressIndex, code - 0x28); // addrx1 to addrx4
    case 0x1f01: return form(Kind.AddressIndex, LEB); // GNU_addr_index
    case 0x1f02: return form(Kind.StringIndex, LEB); // GNU_str_index
    case 0x1f20: return form(Kind.Supplementary, offsetSize); // GNU_ref_alt
    case 0x1f21: return form(Kind.Supplementary, offsetSize); // GNU_strp_alt
    case 0x2001: return form(Kind.AddressIndexAndOffset, LEB_AND_4); // LLVM_addrx_offset
    default: return NO_FORM;
  }
}

/** Reads a form's code. */
export function readForm(reader: Reader, encoding: Encoding): Form {
  const code = reader.uleb32();
  const found = formWithCode(code, encoding);
  if (found === NO_FORM) fail(UNKNOWN_FORM, reader.position, code, 0);
  return found;
}

/** Reads the real form that opens a `DW_FORM_indirect` value. */
export function readIndirect(reader: Reader, encoding: Encoding): Form {
  let found = readForm(reader, encoding);
  while (kindOf(found) === Kind.Indirect) found = readForm(reader, encoding);
  if (kindOf(found) === Kind.Implicit) fail(INDIRECT_IMPLICIT, reader.position, 0, 0);
  return found;
}

/** Skips a value, given its form's size. */
export function skipValue(reader: Reader, size: i32, encoding: Encoding): void {
  if (size >= 0) {
    inline.always(reader.skip(size));
  } else if (size === LEB || size === LEB_AND_4) {
    inline.always(reader.skipLeb());
    if (size === LEB_AND_4) reader.skip(4);
  } else if (size === C_STRING) {
    reader.skipString();
  } else if (size === INDIRECT) {
    skipValue(reader, sizeOf(readIndirect(reader, encoding)), encoding);
  } else {
    reader.skip(readBlockLength(reader, size));
  }
}

/** The stored number of a form that is a constant, an index or an offset. */
export function readStored(reader: Reader, stored: Form): u64 {
  return sizeOf(stored) === LEB ? inline.always(reader.uleb()) : inline.always(reader.unsigned(sizeOf(stored)));
}

export function readBlockLength(reader: Reader, size: i32): u64 {
  if (size >= 0) return size;
  return size === BLOCK_LEB ? reader.uleb() : reader.unsigned(size === BLOCK_1 ? 1 : size === BLOCK_2 ? 2 : 4);
}
