import { type ByteSource, type Cursor, decodeText, FormatError, partitionPoint } from "@profkit/primitives";
import type { SourceFile } from "./die-reader.js";
import { readInitialLength, readVersion } from "./encoding.js";
import { describeFailure } from "./failures.js";
import type { DwarfFunction } from "./functions.js";
import { createKernel } from "./kernels/dwarf.wasm.js";
import { IN_PLACE, IN_STR, MAX_REREADS, STRING_PLACES, TOO_MANY_REREADS } from "./protocol.js";
import { resolveFile } from "./source-files.js";
import { siblingAt, type Unit } from "./unit.js";

type DwarfKernel = ReturnType<typeof createKernel>;

/** Bytes that were copied into the kernel. */
interface Piece {
  readonly start: number;
  readonly source: Cursor;
}

// In the order of their numbers in protocol.ts.
const WHOLE_SECTIONS = ["abbrev", "addr", "ranges", "rnglists", "str_offsets"] as const;
const NO_BYTES: Uint8Array = new Uint8Array();
const FREE_BYTES = 2 ** 20;

/** What the kernel may hold, beside whole sections, for work that visits each unit once, and for other work. */
export const BUDGETS = { inOrder: 2 ** 24, atRandom: 2 ** 30 };

/**
 * One binary's kernel, and what has been copied into it: units and line tables one by one, and the tables that they
 * share whole. Strings stay outside. All of it is a cache that {@link makeRoom} may empty.
 */
export class DwarfMemory {
  readonly exports: DwarfKernel["exports"];
  /** Row 0 is the unknown file. */
  readonly files: (SourceFile | undefined)[] = [undefined];
  readonly paths: string[] = [""];
  /** Where the kernel's `addFunction` puts them. */
  functions: DwarfFunction[] = [];
  /** Answers the kernel's `findKey`. */
  findKey: (unit: Unit, text: number) => number = () => -1;
  /** The binary's own `.debug_str`, which split units do not use. */
  readonly ownStrings: () => ByteSource;

  private readonly kernel: DwarfKernel;
  private readonly hasCodeAtZero: boolean;
  private readonly empty: number;
  private readonly answersAt: number;
  private wholeView: DataView;
  private viewed: Uint8Array;
  private sectionBytes = 0;
  private lineBytesRead = 0;
  /** By id. */
  private units: Unit[] = [];
  /** By rising address. */
  private pieces: Piece[] = [];
  private readonly addresses = new Map<object, number>();
  private readonly abbreviations = new Map<Cursor, Map<string, number>>();

  /** `codeUnit` gives the unit with the entries of one of the binary's own units. */
  constructor(hasCodeAtZero: boolean, ownStrings: () => ByteSource, codeUnit: (row: number) => Unit) {
    this.ownStrings = ownStrings;
    this.hasCodeAtZero = hasCodeAtZero;
    this.kernel = createKernel({
      failure: (reason, at, first, second) => this.errorAt(at, ...describeFailure(reason, first, second)),
      functions: {
        loadSection: (id: number, which: number) => this.loadSection(this.units[id].sections(WHOLE_SECTIONS[which])),
        loadLineTable: (id: number, offset: number) => this.loadLineTable(this.units[id], offset),
        loadUnitAt: (id: number, offset: number) => this.load(siblingAt(this.units[id], offset)),
        loadCodeUnit: (row: number) => this.load(codeUnit(row)),
        addFile: this.addFile.bind(this),
        addFunction: this.addFunction.bind(this),
        findKey: (id: number, key: number) => this.findKey(this.units[id], key),
      },
    });
    this.exports = this.kernel.exports;
    this.empty = this.exports.heapTop();
    this.answersAt = this.exports.answers();
    this.viewed = this.kernel.bytes;
    this.wholeView = new DataView(this.viewed.buffer);
  }

  /** Forgets everything if the kernel holds too much. No address from before may be used afterwards. */
  makeRoom(budget: number): void {
    if (this.exports.heapTop() >>> 0 <= budget + 2 * this.sectionBytes) return;
    this.exports.release(this.empty);
    this.exports.forget();
    this.sectionBytes = this.lineBytesRead = 0;
    this.units = [];
    this.pieces = [];
    this.addresses.clear();
    this.abbreviations.clear();
  }

  /** The address of a unit. */
  load(unit: Unit): number {
    return this.addresses.get(unit) ?? this.open(unit);
  }

  /** The address of an index of ranges, as the kernel listed them. */
  loadIndex(ranges: Uint8Array): number {
    const address = this.addresses.get(ranges) ?? this.exports.openIndex(this.kernel.put(ranges), ranges.length);
    this.addresses.set(ranges, address);
    return address;
  }

  unitWithId(id: number): Unit {
    return this.units[id];
  }

  /** One 32-bit cell of the last call's answer. */
  answer(cell: number): number {
    return this.view.getUint32(this.answersAt + 4 * cell, true);
  }

  answer64(): bigint {
    return this.view.getBigUint64(this.answersAt, true);
  }

  /** Empties one of the kernel's vectors into a copy. */
  takeRows(vector: number): Uint8Array<ArrayBuffer> {
    const start = this.view.getUint32(vector, true);
    const rows = this.kernel.bytes.slice(start, start + this.view.getUint32(vector + 4, true));
    this.exports.clearRows(vector);
    return rows;
  }

  /** A view of a string that the kernel has just named. */
  string(unit: Unit, text: number): Uint8Array | undefined {
    if (text === 0) return undefined;
    const place = text % STRING_PLACES;
    const offset = (text - place) / STRING_PLACES;
    if (place === IN_PLACE) return this.cursorAt(offset)?.cString();
    return unit
      .sections(place === IN_STR ? "str" : "line_str")
      .seek(offset, "a string")
      .cString();
  }

  /** The same, which need not load all strings, but may give nothing for one of over `maxByteLength`. */
  shortString(unit: Unit, text: number, maxByteLength: number): Uint8Array | undefined {
    const offset = (text - IN_STR) / STRING_PLACES;
    const isOwn = !unit.skeleton && text % STRING_PLACES === IN_STR;
    if (!isOwn || offset >= this.ownStrings().byteLength) return this.string(unit, text);
    const head = this.ownStrings().read(offset, Math.min(maxByteLength + 1, this.ownStrings().byteLength - offset));
    if (head.includes(0)) return head.subarray(0, head.indexOf(0));
    return head.length > maxByteLength ? undefined : this.string(unit, text);
  }

  private get view(): DataView {
    if (this.viewed !== this.kernel.bytes) {
      this.viewed = this.kernel.bytes;
      this.wholeView = new DataView(this.viewed.buffer);
    }
    return this.wholeView;
  }

  private open(unit: Unit): number {
    const { offset, byteLength, rootPosition, version, addressSize, offsetSize } = unit.header;
    const skeleton = unit.skeleton ? this.load(unit.skeleton) : 0;
    const bytes = this.loadPiece(unit.sections("info").seek(offset).child(byteLength));
    const id = this.units.push(unit) - 1;
    const address = this.exports.openUnit(
      id,
      bytes,
      offset,
      rootPosition,
      version,
      addressSize,
      offsetSize,
      this.hasCodeAtZero,
      skeleton,
    );
    this.exports.readRoot(address, this.abbreviationsOf(unit, address));
    this.addresses.set(unit, address);
    return address;
  }

  private abbreviationsOf({ header, sections }: Unit, unitAddress: number): number {
    const tables = this.abbreviations.get(sections("abbrev")) ?? new Map<string, number>();
    const key = `${header.abbreviationOffset} ${header.version} ${header.addressSize} ${header.offsetSize}`;
    const table = tables.get(key) ?? this.exports.openAbbreviations(unitAddress, header.abbreviationOffset);
    this.abbreviations.set(sections("abbrev"), tables.set(key, table));
    return table;
  }

  private loadPiece(source: Cursor): number {
    const start = this.kernel.put(source.data);
    this.pieces.push({ start, source });
    return this.exports.openPiece(start, source.data.length, source.littleEndian);
  }

  private loadSection(section: Cursor): number {
    if (!this.addresses.has(section)) {
      this.addresses.set(section, this.loadPiece(section));
      this.sectionBytes += section.data.length;
    }
    return this.addresses.get(section) as number;
  }

  private loadLineTable(unit: Unit, offset: number): number {
    const section = unit.sections("line").seek(offset, "a line table");
    const { byteLength, offsetSize } = readInitialLength(section);
    const table = section.child(byteLength, "a line table");
    this.lineBytesRead += byteLength;
    if (this.lineBytesRead > FREE_BYTES + MAX_REREADS * section.data.length) {
      throw section.error(...describeFailure(TOO_MANY_REREADS, 0n, 0n));
    }
    const version = readVersion(table);
    const bytes = this.loadPiece(table.child(table.remaining));
    return this.exports.openLineHeader(this.load(unit), bytes, version, offsetSize);
  }

  private addFile(id: number, name: number, directory: number, isInRoot: number, compilationDirectory: number): number {
    const textOf = (text: number): string | undefined => {
      const bytes = this.string(this.units[id], text);
      return bytes && decodeText(bytes);
    };
    const file = resolveFile(textOf(name) ?? "", textOf(directory), isInRoot !== 0, textOf(compilationDirectory) ?? "");
    this.paths.push(file.path);
    return this.files.push(file) - 1;
  }

  private addFunction(id: number, text: number, declFile: number, declLine: number): number {
    const name = this.string(this.units[id], text) ?? NO_BYTES;
    return this.functions.push({ name, declFile: this.paths[declFile], declLine: declLine >>> 0 }) - 1;
  }

  private cursorAt(address: number): Cursor | undefined {
    const { pieces } = this;
    const piece = pieces[partitionPoint(pieces.length, (row) => pieces[row].start <= address) - 1];
    return piece?.source.seek(address - piece.start);
  }

  private errorAt(address: number, ...[code, message, remedy]: ReturnType<typeof describeFailure>): FormatError {
    return this.cursorAt(address)?.error(code, message, remedy) ?? new FormatError({ code, message, remedy });
  }
}
