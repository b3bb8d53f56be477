import type { Cursor } from "@profkit/primitives";
import type { Abbreviation, AbbreviationTable } from "./abbreviations.js";
import { DW_AT } from "./constants.js";
import type { DieReader, SourceFile } from "./die-reader.js";
import { readAddress, readPc } from "./encoding.js";
import { type Form, Forms, LEB, readBlockLength, readStoredNumber, refuseSupplementary } from "./forms.js";
import type { Unit } from "./unit.js";

const NO_ENTRY: Abbreviation = { tag: 0, hasChildren: false, attributes: [], strides: [] };
const DW_OP = { addr: 0x03, addrx: 0xa1, GNU_addr_index: 0xfb };
const MAX_ORIGINS = 64;

export class EntryReader implements DieReader {
  readonly unit: Unit;
  tag = 0;
  depth = 0;
  hasChildren = false;
  /** Confined to the unit. After `find` it stands on a value. */
  readonly cursor: Cursor;
  private readonly forms: Forms;
  private readonly abbreviations: AbbreviationTable;
  private abbreviation = NO_ENTRY;
  private entryPosition = 0;
  private valuesPosition: number;
  private implicitValue = 0n;

  constructor(unit: Unit) {
    const { header, list } = unit;
    this.unit = unit;
    this.cursor = list.sections("info").seek(header.offset).child(header.byteLength);
    this.forms = Forms.of(header);
    this.abbreviations = list.abbreviations(header);
    this.valuesPosition = header.rootPosition;
  }

  get offset(): number {
    return this.unit.header.offset + this.entryPosition;
  }

  next(): boolean {
    const { cursor } = this;
    const { data } = cursor;
    let position = this.endOfValues();
    let depth = this.hasChildren ? this.depth + 1 : this.depth;
    for (; position < data.length && data[position] === 0; position++) depth--;
    this.depth = depth;
    this.enter(position);
    return position < data.length;
  }

  at(offset: number): EntryReader {
    return new EntryReader(this.unit).moveTo(offset);
  }

  moveTo(offset: number): this {
    const { header } = this.unit;
    const position = offset - header.offset;
    if (!(position >= header.rootPosition && position < header.byteLength)) {
      throw this.cursor.error("malformed", `a reference to the entry at byte ${offset} points outside its unit`);
    }
    this.depth = 0;
    this.enter(position);
    return this;
  }

  /** Puts `cursor` on an attribute's value and returns its form. */
  find(attribute: number): Form | undefined {
    const { cursor, forms } = this;
    const { attributes } = this.abbreviation;
    let index = 0;
    while (index < attributes.length && attributes[index].name !== attribute) index++;
    if (index === attributes.length) return undefined;
    cursor.position = this.valuesPosition;
    for (let before = 0; before < index; before++) forms.skip(cursor, attributes[before].form.size);
    const { form, implicitValue } = attributes[index];
    this.implicitValue = implicitValue;
    return form.kind === "indirect" ? forms.readIndirect(cursor) : form;
  }

  number(attribute: number): number | undefined {
    const form = this.find(attribute);
    if (form?.kind === "unsigned") return readStoredNumber(this.cursor, form);
    const value = form && this.readConstant(form);
    if (value === undefined) return undefined;
    if (Number.isSafeInteger(Number(value))) return Number(value);
    throw this.cursor.error("malformed", `a constant is absurdly large: ${value}`);
  }

  bigint(attribute: number): bigint | undefined {
    const form = this.find(attribute);
    return form && this.readConstant(form);
  }

  string(attribute: number): Uint8Array | undefined {
    const form = this.find(attribute);
    return form && this.unit.readString(this.cursor, form);
  }

  block(attribute: number): Uint8Array | undefined {
    const form = this.find(attribute);
    return form?.kind === "block" ? this.cursor.bytes(readBlockLength(this.cursor, form.size), "a block") : undefined;
  }

  address(attribute: number): bigint | undefined {
    const slot = this.addressSlot(attribute);
    return slot && readAddress(slot, this.unit.header.addressSize);
  }

  /** A code address, as `readPc` gives it. */
  pc(attribute: number): number | undefined {
    const slot = this.addressSlot(attribute);
    return slot && readPc(slot, this.unit.header.addressSize);
  }

  file(attribute: number): SourceFile | undefined {
    const index = this.number(attribute);
    return index === undefined ? undefined : this.unit.lineHeader?.file(index);
  }

  holderOf(attribute: number): EntryReader | undefined {
    let entry: EntryReader | undefined = this;
    for (let steps = 0; entry && !entry.find(attribute); steps++) {
      if (steps === MAX_ORIGINS) {
        throw entry.cursor.error("limit", `an entry's origins form a cycle or a chain of over ${MAX_ORIGINS}`);
      }
      entry = entry.follow(DW_AT.abstract_origin) ?? entry.follow(DW_AT.specification);
    }
    return entry;
  }

  symbolName(): Uint8Array | undefined {
    return (
      this.inheritedString(DW_AT.linkage_name) ??
      this.inheritedString(DW_AT.MIPS_linkage_name) ??
      this.inheritedString(DW_AT.name)
    );
  }

  /** The section offset of the entry that an attribute refers to. */
  reference(attribute: number): number | undefined {
    const form = this.find(attribute);
    if (form?.kind === "unitReference") return this.unit.header.offset + readStoredNumber(this.cursor, form);
    if (form?.kind === "sectionReference") return readStoredNumber(this.cursor, form);
    return form && refuseSupplementary(this.cursor, form);
  }

  private inheritedString(attribute: number): Uint8Array | undefined {
    const { offset } = this;
    const value = this.holderOf(attribute)?.string(attribute);
    // Following a reference moves the unit's spare reader, which may be this one.
    if (this.offset !== offset) this.moveTo(offset);
    return value;
  }

  private follow(attribute: number): EntryReader | undefined {
    const offset = this.reference(attribute);
    return offset === undefined ? undefined : (this.unit.list.unitAt(offset) ?? this.unit).entryAt(offset);
  }

  private readConstant(form: Form): bigint | undefined {
    const { cursor } = this;
    switch (form.kind) {
      case "unsigned":
        if (form.size === LEB) return cursor.uleb64();
        return form.size === 8 ? cursor.u64() : BigInt(readStoredNumber(cursor, form));
      case "signed":
        return cursor.sleb64();
      case "implicit":
        return this.implicitValue;
      case "present":
        return 1n;
      default:
        return undefined;
    }
  }

  private addressSlot(attribute: number): Cursor | undefined {
    const form = this.find(attribute);
    if (form?.kind === "address") return this.cursor;
    if (form?.kind === "addressIndex") return this.unit.addressSlot(readStoredNumber(this.cursor, form));
    return form?.kind === "block" ? this.fixedLocationSlot(readBlockLength(this.cursor, form.size)) : undefined;
  }

  private fixedLocationSlot(expressionLength: number): Cursor | undefined {
    const { cursor, unit } = this;
    if (expressionLength === 0) return undefined;
    const end = cursor.position + expressionLength;
    const operation = cursor.u8();
    if (operation === DW_OP.addr) return expressionLength === 1 + unit.header.addressSize ? cursor : undefined;
    if (operation !== DW_OP.addrx && operation !== DW_OP.GNU_addr_index) return undefined;
    const index = cursor.uleb();
    return cursor.position === end ? unit.addressSlot(index) : undefined;
  }

  // The unit's end takes the same path as an entry, since a path first taken late undoes the JIT's work.
  private enter(position: number): void {
    const { cursor } = this;
    this.entryPosition = cursor.position = position;
    const abbreviation = position < cursor.data.length ? this.abbreviations[cursor.uleb()] : NO_ENTRY;
    if (!abbreviation) throw cursor.seek(position).error("malformed", "an entry's abbreviation is not in its table");
    this.abbreviation = abbreviation;
    this.tag = abbreviation.tag;
    this.hasChildren = abbreviation.hasChildren;
    this.valuesPosition = cursor.position;
  }

  private endOfValues(): number {
    const { cursor } = this;
    const { strides } = this.abbreviation;
    let position = this.valuesPosition;
    for (let i = 0; i < strides.length; i++) {
      if (strides[i] >= 0) {
        position += strides[i];
      } else {
        this.forms.skip(cursor.seek(position, "an attribute"), strides[i]);
        position = cursor.position;
      }
    }
    if (position > cursor.data.length) cursor.seek(position, "an entry's end");
    return position;
  }
}
