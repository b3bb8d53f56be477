import { type ByteSource, type Cursor, halvesOf, toByteSource } from "@profkit/primitives";
import { resized, roomFor } from "./columns.js";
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
    const reader = new EntryReader(
      kernel,
      source.byteLength,
      borrowed ? borrowedNames(borrowed) : new OwnedNames(),
      wanted,
    );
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
  #namePlace = new Float64Array(0);
  #nameLength = new Uint32Array(0);
  readonly #kernel: ProbeKernel;
  // The addresses at which the kernel lists the entries that it finds.
  readonly #foundGuids: number;
  readonly #foundChecksums: number;
  readonly #foundPlaces: number;
  readonly #sectionBytes: number;

  constructor(kernel: ProbeKernel, sectionBytes: number, names: NameStore, wanted: GuidTable | undefined) {
    this.#sectionBytes = sectionBytes;
    this.#keys = wanted ?? new GuidTable();
    this.#rowOfKey = wanted && new Int32Array(wanted.length).fill(-1);
    this.#names = names;
    this.#reserve(wanted?.length ?? 0);
    this.#kernel = kernel;
    this.#foundGuids = kernel.allocate(8 * ENTRIES_AT_ONCE);
    this.#foundChecksums = kernel.allocate(8 * ENTRIES_AT_ONCE);
    this.#foundPlaces = kernel.allocate(12 * ENTRIES_AT_ONCE);
    kernel.exports.startDescriptors(this.#foundGuids, this.#foundChecksums, this.#foundPlaces);
    if (wanted) kernel.exports.wantDescriptors(kernel.put(wanted.guids), wanted.length);
  }

  readEntries(cursor: Cursor): void {
    const { exports } = this.#kernel;
    while (!cursor.atEnd) {
      try {
        exports.findDescriptors(cursor.data.byteOffset, cursor.position, cursor.data.length, ENTRIES_AT_ONCE);
      } finally {
        cursor.position = exports.descriptorsEnd();
        this.#addFound(cursor, exports.foundDescriptors());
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

  #addFound({ data, baseOffset, fileOffset }: Cursor, count: number): void {
    const kernel = this.#kernel;
    if (this.#names.copies) kernel.exports.packNames(data.byteOffset);
    if (!this.#rowOfKey && this.#length + count > this.#guid.length) {
      this.#reserve(roomFor(this.#length + count, fileOffset, this.#sectionBytes));
    }
    const guids = kernel.view(BigUint64Array, this.#foundGuids, count);
    const rows = this.#rowOfKey ? this.#rowsOfWanted(guids, this.#rowOfKey) : this.#keys.addAll(guids);
    this.#addEntries(rows, halvesOf(guids), data, baseOffset);
    this.#names.flush(data);
  }

  #rowsOfWanted(guids: BigUint64Array, rowOfKey: Int32Array): Int32Array {
    let length = this.#length;
    return this.#keys.getAll(guids).map((key) => {
      if (key < 0) return -1;
      if (rowOfKey[key] < 0) rowOfKey[key] = length++;
      return rowOfKey[key];
    });
  }

  #addEntries(rows: Int32Array, guids: Uint32Array, data: Uint8Array, baseOffset: number): void {
    const found = this.#kernel.view(BigUint64Array, this.#foundChecksums, rows.length);
    const checksums = halvesOf(found);
    const places = this.#kernel.view(Uint32Array, this.#foundPlaces, 3 * rows.length);
    const guidHalves = halvesOf(this.#guid);
    const checksumHalves = halvesOf(this.#checksum);
    for (let entry = 0; entry < rows.length; entry++) {
      const row = rows[entry];
      if (row < 0) continue;
      this.#entryCount++;
      const low = checksums[2 * entry];
      const high = checksums[2 * entry + 1];
      if (row < this.#length) {
        this.#repeatedBytes += places[3 * entry];
        this.#byteLength[row] += places[3 * entry];
        if (checksumHalves[2 * row] !== low || checksumHalves[2 * row + 1] !== high)
          this.#addChecksum(row, found[entry]);
        continue;
      }
      this.#length++;
      guidHalves[2 * row] = guids[2 * entry];
      guidHalves[2 * row + 1] = guids[2 * entry + 1];
      checksumHalves[2 * row] = low;
      checksumHalves[2 * row + 1] = high;
      // Adding would read a fresh page before writing it, which faults it in twice.
      this.#byteLength[row] = places[3 * entry];
      const name = places[3 * entry + 1];
      this.#nameLength[row] = places[3 * entry + 2];
      this.#namePlace[row] = this.#names.add(data, name, places[3 * entry + 2], baseOffset + name);
    }
  }

  #addChecksum(row: number, checksum: bigint): void {
    const others = this.#otherChecksums.get(row) ?? new Set();
    this.#otherChecksums.set(row, others.add(checksum));
  }

  #reserve(rows: number): void {
    this.#guid = resized(this.#guid, rows);
    this.#checksum = resized(this.#checksum, rows);
    this.#byteLength = resized(this.#byteLength, rows);
    this.#namePlace = resized(this.#namePlace, rows);
    this.#nameLength = resized(this.#nameLength, rows);
  }
}
