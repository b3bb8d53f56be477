import { allocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import { MAX_ATTRIBUTES, NAMELESS_ATTRIBUTE, TOO_MANY_ATTRIBUTES } from "../src/protocol";
import { DW_AT } from "./constants";
import { Encoding, Form, Kind, kindOf, LEB, readForm, sizeOf } from "./forms";
import { Piece, READER_BYTES, readerAt } from "./reader";

@unmanaged
export class Attribute {
  name: u32;
  form: Form;
  /** The value of a `DW_FORM_implicit_const`. */
  implicitValue: i64;
}

export const ATTRIBUTE_BYTES = 16;

/** The shape that entries with one code share. */
@unmanaged
export class Abbreviation {
  tag: u32;
  hasChildren: bool;
  attributes: usize;
  attributesEnd: usize;
  /** Up to here, from `attributesEnd`: the forms' sizes, with neighbouring fixed ones summed, to skip an entry by. */
  stridesEnd: usize;
  // The attributes that place an entry's code, or 0. Every scope is asked for them.
  ranges: usize;
  lowPc: usize;
  highPc: usize;
  /** 0 unless those are an address index and a 4-byte size, as clang has them, at a fixed offset in the values: that plus 1. */
  indexedPcAt: u32;

  /** The address of its first attribute with a name, or 0. */
  find(name: u32): usize {
    for (let at = this.attributes; at < this.attributesEnd; at += ATTRIBUTE_BYTES) {
      if (changetype<Attribute>(at).name === name) return at;
    }
    return 0;
  }
}

// Compilers count codes from 1, so few tables need their hash table.
const DIRECT_CODES: u32 = 256;
const reader = readerAt(memory.data(READER_BYTES));
const pending = memory.data(MAX_ATTRIBUTES * ATTRIBUTE_BYTES);

@unmanaged
export class AbbreviationTable {
  direct: usize;
  others: U64Index;

  /** The address of a code's abbreviation, or 0. */
  find(code: u64): usize {
    if (code < DIRECT_CODES) return load<usize>(this.direct + 4 * usize(code));
    const known = this.others.get(code);
    return known < 0 ? 0 : usize(known) << 4;
  }
}

export function readAbbreviations(section: Piece, offset: u64, encoding: Encoding): AbbreviationTable {
  const start = reader.open(section, offset).position;
  const table = changetype<AbbreviationTable>(allocate(offsetof<AbbreviationTable>()));
  table.direct = allocate(4 * DIRECT_CODES);
  table.others = changetype<U64Index>(allocate(offsetof<U64Index>()));
  while (reader.position < reader.end) {
    const code = reader.uleb();
    if (code === 0) break;
    const address = changetype<usize>(readAbbreviation(encoding));
    if (code < DIRECT_CODES) store<usize>(table.direct + 4 * usize(code), address);
    else table.others.add(code, u32(address) >> 4);
  }
  section.countRead(reader.position - start);
  return table;
}

function readAbbreviation(encoding: Encoding): Abbreviation {
  const abbreviation = changetype<Abbreviation>(allocate(offsetof<Abbreviation>()));
  abbreviation.tag = reader.uleb32();
  abbreviation.hasChildren = reader.byte() !== 0;
  const count = readAttributes(encoding);
  abbreviation.attributes = allocate(count * (ATTRIBUTE_BYTES + 4));
  abbreviation.attributesEnd = abbreviation.attributes + count * ATTRIBUTE_BYTES;
  memory.copy(abbreviation.attributes, pending, count * ATTRIBUTE_BYTES);
  let end = abbreviation.attributesEnd;
  for (let at = abbreviation.attributes; at < abbreviation.attributesEnd; at += ATTRIBUTE_BYTES) {
    const size = sizeOf(changetype<Attribute>(at).form);
    const joinsLast = size >= 0 && end > abbreviation.attributesEnd && load<i32>(end - 4) >= 0;
    if (!joinsLast) end += 4;
    store<i32>(end - 4, load<i32>(end - 4) + size);
  }
  abbreviation.stridesEnd = end;
  abbreviation.ranges = abbreviation.find(DW_AT.ranges);
  abbreviation.lowPc = abbreviation.find(DW_AT.low_pc);
  abbreviation.highPc = abbreviation.find(DW_AT.high_pc);
  abbreviation.indexedPcAt = indexedPcAt(abbreviation);
  return abbreviation;
}

function indexedPcAt(abbreviation: Abbreviation): u32 {
  const low = abbreviation.lowPc;
  if (abbreviation.ranges !== 0 || low === 0 || abbreviation.highPc !== low + ATTRIBUTE_BYTES) return 0;
  const start = changetype<Attribute>(low).form;
  const size = changetype<Attribute>(abbreviation.highPc).form;
  if (
    kindOf(start) !== Kind.AddressIndex ||
    sizeOf(start) !== LEB ||
    kindOf(size) !== Kind.Unsigned ||
    sizeOf(size) !== 4
  )
    return 0;
  let place: u32 = 1;
  for (let at = abbreviation.attributes; at < low; at += ATTRIBUTE_BYTES) {
    if (sizeOf(changetype<Attribute>(at).form) < 0) return 0;
    place += sizeOf(changetype<Attribute>(at).form);
  }
  return place;
}

function readAttributes(encoding: Encoding): u32 {
  let count: u32 = 0;
  for (let name = reader.uleb32(); name !== 0; name = reader.uleb32()) {
    if (count === MAX_ATTRIBUTES) fail(TOO_MANY_ATTRIBUTES, reader.position, 0, 0);
    const attribute = changetype<Attribute>(pending + count++ * ATTRIBUTE_BYTES);
    attribute.name = name;
    attribute.form = readForm(reader, encoding);
    attribute.implicitValue = kindOf(attribute.form) === Kind.Implicit ? reader.sleb() : 0;
  }
  if (reader.uleb() !== 0) fail(NAMELESS_ATTRIBUTE, reader.position, 0, 0);
  return count;
}
