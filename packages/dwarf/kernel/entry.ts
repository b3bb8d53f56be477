import { fail } from "@profkit/primitives/kernel/host";
import {
  MAX_ORIGINS,
  NO_CONSTANT,
  OUTSIDE_UNIT,
  SIGNED_CONSTANT,
  TOO_MANY_ORIGINS,
  UNKNOWN_ABBREVIATION,
  UNSIGNED_CONSTANT,
} from "../src/protocol";
import { Abbreviation, ATTRIBUTE_BYTES, Attribute } from "./abbreviations";
import { DW_AT } from "./constants";
import {
  BLOCK_LEB,
  Form,
  Kind,
  kindOf,
  LEB,
  NO_FORM,
  readBlockLength,
  readIndirect,
  readStored,
  sizeOf,
  skipValue,
} from "./forms";
import { loadUnitAt } from "./host";
import { lastBytesAt, Reader } from "./reader";
import { refuseSupplementary, Unit } from "./unit";

enum DW_OP {
  addr = 0x03,
  addrx = 0xa1,
  GNU_addr_index = 0xfb,
}

const NO_ENTRY = changetype<Abbreviation>(memory.data(offsetof<Abbreviation>()));

export const ENTRY_BYTES = i32(offsetof<Entry>());

/** The entry that lives in `memory.data(ENTRY_BYTES)`. */
export function entryAt(address: usize): Entry {
  return changetype<Entry>(address);
}

/** Stands on one debugging information entry. As a reader it is confined to the unit. */
@unmanaged
export class Entry extends Reader {
  unit: Unit;
  /** The entry's address, or the unit's end. */
  at: usize;
  depth: i32;
  abbreviation: Abbreviation;
  /** The address of its first value. */
  values: usize;
  /** What `constant`, `address` or `reference` found. */
  value: u64;

  get tag(): u32 {
    return this.abbreviation.tag;
  }

  get exists(): bool {
    return this.at < this.end;
  }

  /** Stands on the entry at an address that is known to lie in the unit, at depth 0. */
  moveTo(unit: Unit, at: usize): Entry {
    this.unit = unit;
    this.end = unit.bytes.end;
    this.littleEndian = unit.bytes.littleEndian;
    this.depth = 0;
    this.enter(at);
    return this;
  }

  moveToOffset(unit: Unit, offset: u64): Entry {
    const start = unit.bytes.start;
    const position = offset - unit.offset;
    if (position < u64(unit.root - start) || position >= u64(unit.bytes.end - start))
      fail(OUTSIDE_UNIT, start, offset, 0);
    return this.moveTo(unit, start + usize(position));
  }

  moveToRoot(unit: Unit): Entry {
    let at = unit.root;
    while (at < unit.bytes.end && load<u8>(at) === 0) at++;
    return this.moveTo(unit, at);
  }

  /** Moves to the next entry, depth first. */
  next(): bool {
    return this.nextOf(0, false, i32.MAX_VALUE);
  }

  /**
   * The same, but it may pass over entries deeper than `stopDepth` that lack the tag and, with `orParents`, have no children. This
   * loop is most of the time of a scan, so it keeps everything in locals.
   */
  nextOf(tag: u32, orParents: bool, stopDepth: i32): bool {
    const end = this.end;
    const direct = this.unit.abbreviations.direct;
    let abbreviation = this.abbreviation;
    let depth = this.depth;
    let at = this.values;
    while (true) {
      for (let stride = abbreviation.attributesEnd; stride < abbreviation.stridesEnd; stride += 4) {
        at = inline.always(this.after(at, load<i32>(stride)));
      }
      depth += i32(abbreviation.hasChildren);
      for (; at < end && load<u8>(at) === 0; at++) depth--;
      // A code below 256 has one byte, or a second that is 1.
      const code = u32(load<u8>(at));
      const values = at + 1 + (code >> 7);
      const isDirect = values <= end && (code < 0x80 || load<u8>(at, 1) === 1);
      const found = isDirect ? load<usize>(direct + 4 * code) : 0;
      if (found === 0) {
        this.enter(at);
        break;
      }
      abbreviation = changetype<Abbreviation>(found);
      if (depth <= stopDepth || abbreviation.tag === tag || (orParents && abbreviation.hasChildren)) {
        this.at = at;
        this.abbreviation = abbreviation;
        this.position = this.values = values;
        break;
      }
      at = values;
    }
    this.depth = depth;
    return at < end;
  }

  /** Stands on an attribute's value and returns its form. */
  find(name: u32): Form {
    return this.standOn(this.abbreviation.find(name));
  }

  /** The same, given the attribute's address in the abbreviation, or 0. */
  standOn(found: usize): Form {
    if (found === 0) return NO_FORM;
    let position = this.values;
    for (let at = this.abbreviation.attributes; at < found; at += ATTRIBUTE_BYTES) {
      const size = sizeOf(changetype<Attribute>(at).form);
      position = inline.always(this.after(position, size));
    }
    this.position = position;
    const attribute = changetype<Attribute>(found);
    this.value = attribute.implicitValue;
    return kindOf(attribute.form) === Kind.Indirect ? readIndirect(this, this.unit.encoding) : attribute.form;
  }

  /** Returns what kind of constant it put in `value`. */
  constant(name: u32): u32 {
    return this.readConstant(this.find(name));
  }

  /** The same, for the value that it stands on. */
  readConstant(form: Form): u32 {
    const kind = kindOf(form);
    if (kind === Kind.Unsigned) this.value = readStored(this, form);
    else if (kind === Kind.Present) this.value = 1;
    else if (kind === Kind.Signed) this.value = this.sleb();
    else if (kind !== Kind.Implicit) return NO_CONSTANT;
    return kind === Kind.Signed || kind === Kind.Implicit ? SIGNED_CONSTANT : UNSIGNED_CONSTANT;
  }

  constantOr(name: u32, fallback: u64): u64 {
    return this.constant(name) === NO_CONSTANT ? fallback : this.value;
  }

  text(name: u32): f64 {
    return this.unit.readString(this, this.find(name));
  }

  /** An address, or a location that is one fixed address. */
  address(name: u32): bool {
    return this.readAddress(this.find(name));
  }

  /** The same, for the value that it stands on. */
  readAddress(form: Form): bool {
    const kind = kindOf(form);
    if (kind === Kind.Block) return this.fixedLocation(readBlockLength(this, sizeOf(form)));
    if (kind === Kind.Address) this.value = this.unsigned(this.unit.addressSize);
    else if (kind === Kind.AddressIndex) this.value = this.unit.addressAt(readStored(this, form));
    else if (kind === Kind.AddressIndexAndOffset) this.value = this.addressPlusOffset();
    else return false;
    return true;
  }

  /** The section offset of the entry that an attribute refers to. */
  reference(name: u32): bool {
    const form = this.find(name);
    if (kindOf(form) === Kind.UnitReference) {
      this.value = this.unit.offset + readStored(this, form);
    } else if (kindOf(form) === Kind.SectionReference) {
      this.value = readStored(this, form);
    } else {
      refuseSupplementary(this, form);
      return false;
    }
    return true;
  }

  /** Moves to the entry that has an attribute: `from`, or one that it completes. False if there is none. */
  moveToHolder(from: Entry, name: u32): bool {
    this.moveTo(from.unit, from.at);
    for (let steps = 0; this.find(name) === NO_FORM; steps++) {
      if (steps === MAX_ORIGINS) fail(TOO_MANY_ORIGINS, this.at, 0, 0);
      if (!this.reference(DW_AT.abstract_origin) && !this.reference(DW_AT.specification)) return false;
      const offset = this.value;
      const unit = this.unit;
      const isNear = offset - unit.offset < u64(unit.bytes.end - unit.bytes.start);
      this.moveToOffset(isNear ? unit : changetype<Unit>(loadUnitAt(unit.id, f64(offset))), offset);
    }
    return true;
  }

  /** The end of a value. Fixed sizes, numbers of up to four bytes and short blocks, which are nearly all, take no call. */
  private after(at: usize, size: i32): usize {
    let byteLength = size;
    if (size === LEB && lastBytesAt(at) !== 0) byteLength = 1 + i32(ctz(lastBytesAt(at)) >> 3);
    else if (size === BLOCK_LEB && load<u8>(at) < 0x80) byteLength = 1 + i32(load<u8>(at));
    if (usize(byteLength) <= this.end - at && byteLength >= 0) return at + byteLength;
    this.position = at;
    skipValue(this, size, this.unit.encoding);
    return this.position;
  }

  private enter(at: usize): void {
    this.at = this.position = at;
    let found = changetype<usize>(NO_ENTRY);
    if (at < this.end) {
      const first = load<u8>(at);
      if (first < 0x80) this.position++;
      found =
        first < 0x80
          ? load<usize>(this.unit.abbreviations.direct + 4 * usize(first))
          : this.unit.abbreviations.find(this.uleb());
    }
    if (found === 0) fail(UNKNOWN_ABBREVIATION, at, 0, 0);
    this.abbreviation = changetype<Abbreviation>(found);
    this.values = this.position;
  }

  // An offset from discarded code must not make it look like real code near 0.
  private addressPlusOffset(): u64 {
    const base = this.unit.addressAt(this.uleb());
    const offset = this.unsigned(4);
    return this.unit.isDiscarded(base) ? base : base + offset;
  }

  private fixedLocation(expressionLength: u64): bool {
    if (expressionLength === 0) return false;
    const start = this.position;
    const operation = this.byte();
    if (operation === DW_OP.addr) {
      if (expressionLength !== 1 + this.unit.addressSize) return false;
      this.value = this.unsigned(this.unit.addressSize);
      return true;
    }
    if (operation !== DW_OP.addrx && operation !== DW_OP.GNU_addr_index) return false;
    const index = this.uleb();
    if (u64(this.position - start) !== expressionLength) return false;
    this.value = this.unit.addressAt(index);
    return true;
  }
}
