import type { DieReader, SourceFile } from "./die-reader.js";
import type { DwarfMemory } from "./memory.js";
import { NO_CONSTANT, SIGNED_CONSTANT } from "./protocol.js";
import type { Unit } from "./unit.js";

const BEFORE_ROOT = 0;

/** Holds only its place, so it outlasts whatever the kernel forgets. */
export class EntryReader implements DieReader {
  readonly memory: DwarfMemory;
  readonly unit: Unit;
  tag = 0;
  depth = 0;
  hasChildren = false;
  /** Counted from the unit's start. */
  private position = BEFORE_ROOT;

  constructor(memory: DwarfMemory, unit: Unit) {
    this.memory = memory;
    this.unit = unit;
  }

  get offset(): number {
    return this.unit.header.offset + this.position;
  }

  next(): boolean {
    const { exports } = this.memory;
    if (this.position === BEFORE_ROOT) exports.enterRoot(this.loaded());
    else exports.enterNext(this.loaded(), this.position);
    this.takeAnswer(this.depth + (this.memory.answer(2) | 0));
    return this.position < this.unit.header.byteLength;
  }

  at(offset: number): EntryReader {
    this.memory.exports.enterOffset(this.loaded(), offset);
    return new EntryReader(this.memory, this.unit).takeAnswer(0);
  }

  has(attribute: number): boolean {
    return Boolean(this.memory.exports.hasAttribute(this.loaded(), this.entry, attribute));
  }

  number(attribute: number): number | undefined {
    const value = this.bigint(attribute);
    if (value === undefined) return undefined;
    if (Number.isSafeInteger(Number(value))) return Number(value);
    throw this.unit.sections("info").seek(this.offset).error("malformed", `a constant is absurdly large: ${value}`);
  }

  bigint(attribute: number): bigint | undefined {
    const kind = this.memory.exports.readConstant(this.loaded(), this.entry, attribute);
    if (kind === NO_CONSTANT) return undefined;
    return kind === SIGNED_CONSTANT ? BigInt.asIntN(64, this.memory.answer64()) : this.memory.answer64();
  }

  string(attribute: number): Uint8Array | undefined {
    return this.memory.string(this.unit, this.memory.exports.readString(this.loaded(), this.entry, attribute));
  }

  block(attribute: number): Uint8Array | undefined {
    const { memory, unit } = this;
    if (!memory.exports.readBlock(this.loaded(), this.entry, attribute)) return undefined;
    return unit
      .sections("info")
      .seek(unit.header.offset + memory.answer(0))
      .bytes(memory.answer(1));
  }

  address(attribute: number): bigint | undefined {
    return this.memory.exports.readAddress(this.loaded(), this.entry, attribute) ? this.memory.answer64() : undefined;
  }

  file(attribute: number): SourceFile | undefined {
    return this.memory.files[this.memory.exports.readFile(this.loaded(), this.entry, attribute)];
  }

  holderOf(attribute: number): EntryReader | undefined {
    const { memory } = this;
    const id = memory.exports.enterHolder(this.loaded(), this.entry, attribute);
    if (id < 0) return undefined;
    const isThis = memory.unitWithId(id) === this.unit && memory.answer(0) === this.position;
    return isThis ? this : new EntryReader(memory, memory.unitWithId(id)).takeAnswer(0);
  }

  symbolName(): Uint8Array | undefined {
    const { memory } = this;
    const name = memory.exports.readSymbolName(this.loaded(), this.entry);
    return memory.string(memory.unitWithId(memory.answer(0)), name);
  }

  // The kernel takes a unit's end for an entry with no attributes.
  private get entry(): number {
    return this.position === BEFORE_ROOT ? this.unit.header.byteLength : this.position;
  }

  private loaded(): number {
    return this.memory.load(this.unit);
  }

  private takeAnswer(depth: number): this {
    this.position = this.memory.answer(0);
    this.tag = this.memory.answer(1);
    this.hasChildren = this.memory.answer(3) !== 0;
    this.depth = depth;
    return this;
  }
}

export function rootOf(memory: DwarfMemory, unit: Unit): EntryReader {
  const reader = new EntryReader(memory, unit);
  reader.next();
  return reader;
}
