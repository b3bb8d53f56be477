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

const ENTRIES_AT_ONCE = 1024;

export function readDescriptorColumns(source: ByteSource, options: ReadOptions, wanted?: GuidTable): DescriptorColumns {
  const { names, littleEndian, onProgress } = options;
  const borrowed = names === "borrow" ? source.read(0, source.byteLength) : undefined;
  const reader = new EntryReader(borrowed ? borrowedNames(borrowed) : new OwnedNames(), wanted);
  const window = { section: DESCRIPTOR_SECTION, littleEndian };
  const load = loaderOf(toByteSource(borrowed ?? source));
  forEachWindow(source.byteLength, load, window, (cursor) => reader.readEntries(cursor), onProgress);
  return reader.finish();
}

/** Reads each window of a file into the same array. */
function loaderOf(source: ByteSource): (byteOffset: number, byteLength: number) => Uint8Array {
  let bytes = new Uint8Array();
  return (byteOffset: number, byteLength: number): Uint8Array => {
    if (!source.readInto) return source.read(byteOffset, byteLength);
    if (bytes.length !== byteLength) bytes = new Uint8Array(byteLength);
    source.readInto(bytes, byteOffset);
    return bytes;
  };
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
  // Of the entries that have been found but not yet added.
  readonly #foundGuids = new BigUint64Array(ENTRIES_AT_ONCE);
  readonly #foundHalves = halvesOf(this.#foundGuids);
  readonly #foundNames = new Uint32Array(ENTRIES_AT_ONCE);
  readonly #foundStarts = new Uint32Array(ENTRIES_AT_ONCE + 1);
  #foundCount = 0;

  constructor(names: NameStore, wanted: GuidTable | undefined) {
    this.#keys = wanted ?? new GuidTable();
    this.#rowOfKey = wanted && new Int32Array(wanted.length).fill(-1);
    this.#names = names;
    this.#reserve(wanted?.length ?? 0);
  }

  readEntries(cursor: Cursor): void {
    while (!cursor.atEnd) {
      try {
        this.#findEntries(cursor);
      } finally {
        cursor.position = this.#foundStarts[this.#foundCount];
        const guids = this.#foundGuids.subarray(0, this.#foundCount);
        const keys = this.#rowOfKey ? this.#keys.getAll(guids) : this.#keys.addAll(guids);
        for (let entry = 0; entry < keys.length; entry++) if (keys[entry] >= 0) this.#add(cursor, entry, keys[entry]);
      }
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

  #findEntries(cursor: Cursor): void {
    const { view, littleEndian } = cursor;
    const low = littleEndian ? 0 : 4;
    this.#foundCount = 0;
    this.#foundStarts[0] = cursor.position;
    for (let entry = 0; entry < ENTRIES_AT_ONCE && !cursor.atEnd; this.#foundCount = ++entry) {
      const start = cursor.position;
      cursor.skip(16, "a GUID and a checksum");
      const nameLength = cursor.uleb();
      this.#foundNames[entry] = cursor.position;
      cursor.skip(nameLength, "a function's name");
      this.#foundStarts[entry + 1] = cursor.position;
      this.#foundHalves[2 * entry] = view.getInt32(start + low, littleEndian);
      this.#foundHalves[2 * entry + 1] = view.getInt32(start + 4 - low, littleEndian);
    }
  }

  #add({ data, view, littleEndian, baseOffset }: Cursor, entry: number, key: number): void {
    const start = this.#foundStarts[entry];
    const name = this.#foundNames[entry];
    const end = this.#foundStarts[entry + 1];
    if (this.#rowOfKey?.[key] === -1) this.#rowOfKey[key] = this.#length;

    const row = this.#rowOfKey ? this.#rowOfKey[key] : key;
    const checksumLow = view.getUint32(start + (littleEndian ? 8 : 12), littleEndian);
    const checksumHigh = view.getUint32(start + (littleEndian ? 12 : 8), littleEndian);
    if (row === this.#length) {
      if (this.#length++ === this.#checksum.length) this.#reserve(2 * row + 64);
      this.#guidHalves[2 * row] = this.#foundHalves[2 * entry];
      this.#guidHalves[2 * row + 1] = this.#foundHalves[2 * entry + 1];
      this.#checksumHalves[2 * row] = checksumLow;
      this.#checksumHalves[2 * row + 1] = checksumHigh;
      this.#nameLength[row] = end - name;
      this.#namePlace[row] = this.#names.add(data, name, end - name, baseOffset + name);
    } else {
      this.#repeatedBytes += end - start;
      if (this.#checksumHalves[2 * row] !== checksumLow || this.#checksumHalves[2 * row + 1] !== checksumHigh) {
        const others = this.#otherChecksums.get(row) ?? new Set();
        this.#otherChecksums.set(row, others.add(view.getBigUint64(start + 8, littleEndian)));
      }
    }
    this.#byteLength[row] += end - start;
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
