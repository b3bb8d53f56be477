import { nameHash } from "@profkit/llvm-support";
import { type ByteSource, type Cursor, decodeText, halvesOf, toByteSource } from "@profkit/primitives";
import { resized } from "./columns.js";
import { DESCRIPTOR_SECTION } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { borrowedNames, type NameStore, OwnedNames } from "./name-store.js";
import { SectionWindow } from "./section-window.js";

/** The functions that `.pseudo_probe_desc` describes: one row for each GUID, in the order of first appearance. */
export interface DescriptorTable {
  readonly length: number;
  /** The entries that the rows came from. Translation units repeat those of inline functions. */
  readonly entryCount: number;
  readonly guid: BigUint64Array;
  /** The control-flow checksum in the GUID's first entry. */
  readonly checksum: BigUint64Array;
  /** The section's bytes that the GUID's entries take. */
  readonly byteLength: Float64Array;
  /** By row: the checksums of repeated entries that differ from the first. */
  readonly otherChecksums: ReadonlyMap<number, ReadonlySet<bigint>>;
  /** The row of a GUID, or -1. */
  find(guid: bigint): number;
  /** The row of a mangled name, or -1. */
  findName(name: string | Uint8Array): number;
  name(row: number): string;
  /** A view of the name, not a copy. */
  nameBytes(row: number): Uint8Array;
}

/** Options of {@link readDescriptors}. */
export interface DescriptorOptions {
  /**
   * `own`, the default, copies each name once, so that the section can be released. `borrow` copies nothing and keeps
   * the whole section, which must not change.
   */
  readonly names?: "own" | "borrow";
  /** Keep only these functions. The whole section is still checked. */
  readonly guids?: Iterable<bigint>;
  /** Defaults to true. */
  readonly littleEndian?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Reads a `.pseudo_probe_desc` section. */
export function readDescriptors(section: Uint8Array | ByteSource, options: DescriptorOptions = {}): DescriptorTable {
  return new Descriptors(toByteSource(section), options, options.guids && GuidTable.of(options.guids));
}

export class Descriptors implements DescriptorTable {
  length = 0;
  entryCount = 0;
  /** The bytes of entries whose GUID an earlier one had. */
  repeatedBytes = 0;
  guid = new BigUint64Array(0);
  checksum = new BigUint64Array(0);
  byteLength = new Float64Array(0);
  readonly otherChecksums = new Map<number, Set<bigint>>();
  // The GUIDs that were wanted or, if all are, those seen. A filter thus doubles as the index.
  readonly #keys: GuidTable;
  readonly #rowOfKey: Int32Array | undefined;
  readonly #names: NameStore;
  #guidHalves = halvesOf(this.guid);
  #checksumHalves = halvesOf(this.checksum);
  #namePlace = new Float64Array(0);
  #nameLength = new Uint32Array(0);

  constructor(source: ByteSource, options: Omit<DescriptorOptions, "guids">, wanted?: GuidTable) {
    const { names, littleEndian = true, onProgress } = options;
    const borrowed = names === "borrow" ? source.read(0, source.byteLength) : undefined;
    this.#keys = wanted ?? new GuidTable();
    this.#rowOfKey = wanted && new Int32Array(wanted.length).fill(-1);
    this.#names = borrowed ? borrowedNames(borrowed) : new OwnedNames();
    this.#reserve(wanted?.length ?? 0);
    const window = new SectionWindow(toByteSource(borrowed ?? source), DESCRIPTOR_SECTION, littleEndian);
    window.forEachRecord((cursor) => this.#readEntry(cursor), onProgress);
    this.#reserve(this.length);
  }

  find(guid: bigint): number {
    return this.#rowOf(this.#keys.find(guid));
  }

  findName(name: string | Uint8Array): number {
    return this.find(nameHash(name));
  }

  /** For each GUID of a table, its row here or -1. */
  rowsOf(guids: GuidTable): Int32Array {
    if (guids === this.#keys && this.#rowOfKey) return this.#rowOfKey;
    const halves = halvesOf(guids.guids);
    return new Int32Array(guids.length).map((_, i) => this.#rowOf(this.#keys.get(halves[2 * i], halves[2 * i + 1])));
  }

  name(row: number): string {
    return decodeText(this.nameBytes(row));
  }

  nameBytes(row: number): Uint8Array {
    if (this.#namePlace[row] === undefined) throw new RangeError(`no descriptor ${row}`);
    return this.#names.get(this.#namePlace[row], this.#nameLength[row]);
  }

  #rowOf(key: number): number {
    return this.#rowOfKey && key >= 0 ? this.#rowOfKey[key] : key;
  }

  #readEntry(cursor: Cursor): void {
    const { view, littleEndian, position: start } = cursor;
    cursor.skip(16, "a GUID and a checksum");
    const nameLength = cursor.uleb();
    cursor.skip(nameLength, "a function's name");
    const low = littleEndian ? start : start + 4;
    const high = littleEndian ? start + 4 : start;
    const guidLow = view.getInt32(low, littleEndian);
    const guidHigh = view.getInt32(high, littleEndian);
    const key = this.#rowOfKey ? this.#keys.get(guidLow, guidHigh) : this.#keys.add(guidLow, guidHigh);
    if (key < 0) return;
    if (this.#rowOfKey?.[key] === -1) this.#rowOfKey[key] = this.length;

    const row = this.#rowOf(key);
    const checksumLow = view.getUint32(low + 8, littleEndian);
    const checksumHigh = view.getUint32(high + 8, littleEndian);
    if (row === this.length) {
      if (this.length++ === this.checksum.length) this.#reserve(2 * row + 64);
      this.#guidHalves[2 * row] = guidLow;
      this.#guidHalves[2 * row + 1] = guidHigh;
      this.#checksumHalves[2 * row] = checksumLow;
      this.#checksumHalves[2 * row + 1] = checksumHigh;
      this.#nameLength[row] = nameLength;
      this.#namePlace[row] = this.#names.add(
        cursor.data,
        cursor.position - nameLength,
        nameLength,
        cursor.fileOffset - nameLength,
      );
    } else {
      this.repeatedBytes += cursor.position - start;
      if (this.#checksumHalves[2 * row] !== checksumLow || this.#checksumHalves[2 * row + 1] !== checksumHigh) {
        const others = this.otherChecksums.get(row) ?? new Set();
        this.otherChecksums.set(row, others.add(view.getBigUint64(start + 8, littleEndian)));
      }
    }
    this.byteLength[row] += cursor.position - start;
    this.entryCount++;
  }

  #reserve(rows: number): void {
    this.guid = resized(this.guid, rows);
    this.#guidHalves = halvesOf(this.guid);
    this.checksum = resized(this.checksum, rows);
    this.#checksumHalves = halvesOf(this.checksum);
    this.byteLength = resized(this.byteLength, rows);
    this.#namePlace = resized(this.#namePlace, rows);
    this.#nameLength = resized(this.#nameLength, rows);
  }
}
