import { type ByteSource, type Cursor, halvesOf, toByteSource } from "@profkit/primitives";
import { resized } from "./columns.js";
import { DESCRIPTOR_SECTION, type OnProgress } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { borrowedNames, type NameStore, OwnedNames } from "./name-store.js";
import { type ProbeKernel, withSession } from "./probe-kernel.js";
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
  const { names, littleEndian = true, onProgress } = options;
  const borrowed = names === "borrow" ? source.read(0, source.byteLength) : undefined;
  const section = toByteSource(borrowed ?? source);
  return withSession({ littleEndian, pointerSize: 8 }, (session) => {
    const { kernel } = session;
    const reader = new EntryReader(kernel, borrowed ? borrowedNames(borrowed) : new OwnedNames(), wanted);
    // The next window takes this one's place: nothing else is allocated meanwhile.
    const load = (byteOffset: number, byteLength: number): Uint8Array =>
      kernel.scoped(() => session.load(section, byteOffset, byteLength, DESCRIPTOR_SECTION));
    const window = { section: DESCRIPTOR_SECTION, littleEndian };
    forEachWindow(source.byteLength, load, window, (cursor) => reader.readEntries(cursor), onProgress);
    return reader.finish();
  });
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
  readonly #kernel: ProbeKernel;
  // The addresses at which the kernel lists the entries that it finds.
  readonly #foundGuids: number;
  readonly #foundPlaces: number;

  constructor(kernel: ProbeKernel, names: NameStore, wanted: GuidTable | undefined) {
    this.#keys = wanted ?? new GuidTable();
    this.#rowOfKey = wanted && new Int32Array(wanted.length).fill(-1);
    this.#names = names;
    this.#reserve(wanted?.length ?? 0);
    this.#kernel = kernel;
    this.#foundGuids = kernel.allocate(8 * ENTRIES_AT_ONCE);
    this.#foundPlaces = kernel.allocate(12 * ENTRIES_AT_ONCE);
    kernel.exports.startDescriptors(this.#foundGuids, this.#foundPlaces);
    if (wanted) kernel.exports.wantDescriptors(kernel.put(wanted.guids), wanted.length);
  }

  readEntries(cursor: Cursor): void {
    const { exports } = this.#kernel;
    while (!cursor.atEnd) {
      try {
        exports.findDescriptors(cursor.data.byteOffset, cursor.position, cursor.data.length, ENTRIES_AT_ONCE);
      } finally {
        this.#addFound(cursor, exports.foundDescriptors());
        cursor.position = exports.descriptorsEnd();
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

  #addFound(cursor: Cursor, count: number): void {
    const guids = this.#kernel.view(BigUint64Array, this.#foundGuids, count);
    const places = this.#kernel.view(Uint32Array, this.#foundPlaces, 3 * count);
    const keys = this.#rowOfKey ? this.#keys.getAll(guids) : this.#keys.addAll(guids);
    for (let entry = 0; entry < count; entry++) {
      if (keys[entry] >= 0)
        this.#add(cursor, places[3 * entry], places[3 * entry + 1], places[3 * entry + 2], keys[entry]);
    }
  }

  #add({ data, view, littleEndian, baseOffset }: Cursor, start: number, name: number, end: number, key: number): void {
    if (this.#rowOfKey?.[key] === -1) this.#rowOfKey[key] = this.#length;

    const row = this.#rowOfKey ? this.#rowOfKey[key] : key;
    const checksumLow = view.getUint32(start + (littleEndian ? 8 : 12), littleEndian);
    const checksumHigh = view.getUint32(start + (littleEndian ? 12 : 8), littleEndian);
    if (row === this.#length) {
      if (this.#length++ === this.#checksum.length) this.#reserve(2 * row + 64);
      this.#guidHalves[2 * row] = view.getUint32(start + (littleEndian ? 0 : 4), littleEndian);
      this.#guidHalves[2 * row + 1] = view.getUint32(start + (littleEndian ? 4 : 0), littleEndian);
      this.#checksumHalves[2 * row] = checksumLow;
      this.#checksumHalves[2 * row + 1] = checksumHigh;
      this.#nameLength[row] = end - name;
      // Adding would read a fresh page before writing it, which faults it in twice.
      this.#byteLength[row] = end - start;
      this.#namePlace[row] = this.#names.add(data, name, end - name, baseOffset + name);
    } else {
      this.#repeatedBytes += end - start;
      this.#byteLength[row] += end - start;
      if (this.#checksumHalves[2 * row] !== checksumLow || this.#checksumHalves[2 * row + 1] !== checksumHigh) {
        const others = this.#otherChecksums.get(row) ?? new Set();
        this.#otherChecksums.set(row, others.add(view.getBigUint64(start + 8, littleEndian)));
      }
    }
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
