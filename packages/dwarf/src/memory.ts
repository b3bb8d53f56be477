import { type ByteSource, type Cursor, decodeText, FormatError, partitionPoint } from "@profkit/primitives";
import type { SourceFile } from "./die-reader.js";
import { readInitialLength, readVersion } from "./encoding.js";
import { describeFailure } from "./failures.js";
import type { DwarfFunction } from "./functions.js";
import { createKernel } from "./kernels/dwarf.wasm.js";
import { IN_PLACE, IN_STR, MAX_REREADS, STRING_PLACES, TOO_MANY_REREADS } from "./protocol.js";
import { readInto, type SectionName, type Sections } from "./sections.js";
import { resolveFile } from "./source-files.js";
import { siblingAt, type Unit } from "./unit.js";

type DwarfKernel = ReturnType<typeof createKernel>;

/** Bytes of a section that were copied into the kernel, at `start`. */
interface Piece {
  readonly start: number;
  readonly sections: Sections;
  readonly name: SectionName;
  readonly offset: number;
}

/** A line table in the kernel, with the address of its header for each compilation directory. */
interface LineTable {
  readonly bytes: number;
  readonly version: number;
  readonly offsetSize: number;
  readonly headers: Map<string, number>;
}

// In the order of their numbers in protocol.ts.
const WHOLE_SECTIONS = ["abbrev", "addr", "ranges", "rnglists", "str_offsets"] as const;
const NO_BYTES: Uint8Array = new Uint8Array();
const LINE_HEAD_BYTES = 16;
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
  private readonly abbreviations = new Map<ByteSource, Map<string, number>>();
  /** By offset. */
  private readonly lineTables = new Map<number, LineTable>();

  /** `codeUnit` gives the unit with the entries of one of the binary's own units. */
  constructor(hasCodeAtZero: boolean, codeUnit: (row: number) => Unit) {
    this.hasCodeAtZero = hasCodeAtZero;
    this.kernel = createKernel({
      failure: (reason, at, first, second) => this.errorAt(at, ...describeFailure(reason, first, second)),
      functions: {
        loadSection: (id: number, which: number) => this.loadSection(this.units[id].sections, WHOLE_SECTIONS[which]),
        loadLineTable: (id: number, offset: number, directory: number) =>
          this.loadLineTable(this.units[id], offset, directory),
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
    this.lineTables.clear();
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

  /** Tells the kernel all addresses of the request that has just started. */
  expect(addresses: BigUint64Array): void {
    const room = this.kernel.view(BigUint64Array, this.exports.expectAddresses(addresses.length), addresses.length);
    room.set(addresses);
    room.sort();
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

  /** A string that the kernel has just named. */
  string(unit: Unit, text: number): Uint8Array | undefined {
    if (text === 0) return undefined;
    const place = text % STRING_PLACES;
    const offset = (text - place) / STRING_PLACES;
    // The kernel has found its end.
    if (place === IN_PLACE) return this.kernel.bytes.slice(offset, this.kernel.bytes.indexOf(0, offset));
    return unit
      .sections(place === IN_STR ? "str" : "line_str")
      .seek(offset, "a string")
      .cString();
  }

  /** The same, which need not load all strings, but may give nothing for one of over `maxByteLength`. */
  shortString(unit: Unit, text: number, maxByteLength: number): Uint8Array | undefined {
    const offset = (text - IN_STR) / STRING_PLACES;
    const isInSection = text % STRING_PLACES === IN_STR && offset < unit.sections.source("str").byteLength;
    if (!isInSection) return this.string(unit, text);
    const head = unit.sections.part("str", offset, maxByteLength + 1).data;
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
    const bytes = this.loadPiece(unit.sections, "info", offset, byteLength);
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
    const tables = this.abbreviations.get(sections.source("abbrev")) ?? new Map<string, number>();
    const key = `${header.abbreviationOffset} ${header.version} ${header.addressSize} ${header.offsetSize}`;
    const table = tables.get(key) ?? this.exports.openAbbreviations(unitAddress, header.abbreviationOffset);
    this.abbreviations.set(sections.source("abbrev"), tables.set(key, table));
    return table;
  }

  private loadPiece(sections: Sections, name: SectionName, offset: number, byteLength: number): number {
    const start = this.exports.allocateDirty(BigInt(byteLength)) >>> 0;
    readInto(this.kernel.view(Uint8Array, start, byteLength), sections.source(name), offset);
    this.pieces.push({ start, sections, name, offset });
    return this.exports.openPiece(start, byteLength, sections.littleEndian);
  }

  private loadSection(sections: Sections, name: SectionName): number {
    const source = sections.source(name);
    if (!this.addresses.has(source)) {
      this.addresses.set(source, this.loadPiece(sections, name, 0, source.byteLength));
      this.sectionBytes += source.byteLength;
    }
    return this.addresses.get(source) as number;
  }

  // After LTO with an outside assembler, all units share one table.
  private loadLineTable(unit: Unit, offset: number, compilationDirectory: number): number {
    const table = this.lineTables.get(offset) ?? this.copyLineTable(unit, offset);
    const directory = decodeText(this.string(unit, compilationDirectory) ?? NO_BYTES);
    const header =
      table.headers.get(directory) ??
      this.exports.openLineHeader(this.load(unit), table.bytes, table.version, table.offsetSize);
    table.headers.set(directory, header);
    this.lineTables.set(offset, table);
    return header;
  }

  private copyLineTable({ sections }: Unit, offset: number): LineTable {
    const total = sections.source("line").byteLength;
    if (offset > total) sections("line").seek(offset, "a line table");
    const head = sections.part("line", offset, LINE_HEAD_BYTES);
    const { byteLength, offsetSize } = readInitialLength(head);
    const start = offset + head.position;
    if (start + byteLength > total) sections("line").seek(start).need(byteLength, "a line table");
    this.lineBytesRead += byteLength;
    if (this.lineBytesRead > FREE_BYTES + MAX_REREADS * total) {
      throw head.error(...describeFailure(TOO_MANY_REREADS, 0n, 0n));
    }
    const table = head.child(Math.min(byteLength, head.remaining));
    const version = readVersion(table);
    const bytes = this.loadPiece(sections, "line", start + table.position, byteLength - table.position);
    return { bytes, version, offsetSize, headers: new Map() };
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
    return piece?.sections(piece.name).seek(piece.offset + address - piece.start);
  }

  private errorAt(address: number, ...[code, message, remedy]: ReturnType<typeof describeFailure>): FormatError {
    return this.cursorAt(address)?.error(code, message, remedy) ?? new FormatError({ code, message, remedy });
  }
}
