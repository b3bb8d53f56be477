import { type ByteSource, type Cursor, halvesOf, toByteSource } from "@profkit/primitives";
import { resized } from "./columns.js";
import { DESCRIPTOR_SECTION, type OnProgress } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { borrowedNames, type NameStore, OwnedNames } from "./name-store.js";
import { forEachWindow } from "./section-window.js";

/** The contents of a `DescriptorTable` as plain data, which can come from a thread. */
export interface DescriptorColumns {
  readonly entryCount: number;
  /** The bytes of entries whose GUID an earlier one had. */
  readonly repeatedBytes: number;
  readonly guid: BigUint64Array;
  readonly checksum: BigUint64Array;
  readonly byteLength: Float64Array;
  readonly otherChecksums: ReadonlyMap<number, ReadonlySet<bigint>>;
  readonly slabs: readonly Uint8Array[];
  readonly namePlace: Float64Array;
  readonly nameLength: Uint32Array;
}

interface ReadOptions {
  readonly names?: "own" | "borrow";
  readonly littleEndian?: boolean;
  readonly onProgress?: OnProgress;
}

export function readDescriptorColumns(source: ByteSource, options: ReadOptions, wanted?: GuidTable): DescriptorColumns {
  const { names, littleEndian, onProgress } = options;
  const borrowed = names === "borrow" ? source.read(0, source.byteLength) : undefined;
  const reader = new EntryReader(borrowed ? borrowedNames(borrowed) : new OwnedNames(), wanted);
  const window = { section: DESCRIPTOR_SECTION, littleEndian };
  forEachWindow(toByteSource(borrowed ?? source), window, (cursor) => reader.readEntries(cursor), onProgress);
  return reader.finish();
}

class EntryReader {
  #length = 0;
  #entryCount = 0;
  #repeatedBytes = 0;
  #guid = new BigUint64Array(0);
  #checksum = new BigUint64Array(0);
  #byteLength = new Float64Array(0);
  readonly #otherChecksums = new Map<number, Set<bigint>>();
  // The GUIDs that are wanted or, if all are, those seen. A filter thus doubles as the index.
  readonly #keys: GuidTable;
  readonly #rowOfKey: Int32Array | undefined;
  readonly #names: NameStore;
  #guidHalves = halvesOf(this.#guid);
  #checksumHalves = halvesOf(this.#checksum);
  #namePlace = new Float64Array(0);
  #nameLength = new Uint32Array(0);

  constructor(names: NameStore, wanted: GuidTable | undefined) {
    this.#keys = wanted ?? new GuidTable();
    this.#rowOfKey = wanted && new Int32Array(wanted.length).fill(-1);
    this.#names = names;
    this.#reserve(wanted?.length ?? 0);
  }

  readEntries(cursor: Cursor): void {
    let start = cursor.position;
    try {
      for (; !cursor.atEnd; start = cursor.position) this.#readEntry(cursor);
    } finally {
      cursor.position = start;
    }
  }

  finish(): DescriptorColumns {
    const length = this.#length;
    return {
      entryCount: this.#entryCount,
      repeatedBytes: this.#repeatedBytes,
      guid: this.#guid.subarray(0, length),
      checksum: this.#checksum.subarray(0, length),
      byteLength: this.#byteLength.subarray(0, length),
      otherChecksums: this.#otherChecksums,
      slabs: this.#names.slabs,
      namePlace: this.#namePlace.subarray(0, length),
      nameLength: this.#nameLength.subarray(0, length),
    };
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
    if (this.#rowOfKey?.[key] === -1) this.#rowOfKey[key] = this.#length;

    const row = this.#rowOfKey ? this.#rowOfKey[key] : key;
    const checksumLow = view.getUint32(low + 8, littleEndian);
    const checksumHigh = view.getUint32(high + 8, littleEndian);
    if (row === this.#length) {
      if (this.#length++ === this.#checksum.length) this.#reserve(2 * row + 64);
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
      this.#repeatedBytes += cursor.position - start;
      if (this.#checksumHalves[2 * row] !== checksumLow || this.#checksumHalves[2 * row + 1] !== checksumHigh) {
        const others = this.#otherChecksums.get(row) ?? new Set();
        this.#otherChecksums.set(row, others.add(view.getBigUint64(start + 8, littleEndian)));
      }
    }
    this.#byteLength[row] += cursor.position - start;
    this.#entryCount++;
  }

  #reserve(rows: number): void {
    this.#guid = resized(this.#guid, rows);
    this.#guidHalves = halvesOf(this.#guid);
    this.#checksum = resized(this.#checksum, rows);
    this.#checksumHalves = halvesOf(this.#checksum);
    this.#byteLength = resized(this.#byteLength, rows);
    this.#namePlace = resized(this.#namePlace, rows);
    this.#nameLength = resized(this.#nameLength, rows);
  }
}
