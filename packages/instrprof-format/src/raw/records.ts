import { type Cursor, halvesOf } from "@profkit/primitives";
import { VALUE_KINDS } from "../function-table.js";
import type { NameTable } from "../name-table.js";
import type { RawHeader } from "./header.js";
import { recordFormat } from "./record-format.js";

/** A module's records as it states them: offsets are in bytes and unchecked, and counters include any timestamp. */
export interface RawRecords {
  readonly length: number;
  readonly names: Uint8Array[];
  readonly nameHashes: BigUint64Array;
  readonly hashes: BigUint64Array;
  readonly counterOffsets: Uint32Array;
  readonly counterCounts: Uint32Array;
  readonly bitmapOffsets: Uint32Array;
  readonly bitmapLengths: Uint32Array;
  /** Three cells a record, one for each kind. */
  readonly siteCounts: Uint16Array;
}

/** What to subtract from a record's pointers to get offsets, modulo 2^32. */
export interface PointerBases {
  readonly counters: number;
  readonly bitmaps: number;
  /** Whether each pointer also counts from its own record. */
  readonly relative: boolean;
}

export function allocateRecords(length: number): RawRecords {
  return {
    length,
    names: [],
    nameHashes: new BigUint64Array(length),
    hashes: new BigUint64Array(length),
    counterOffsets: new Uint32Array(length),
    counterCounts: new Uint32Array(length),
    bitmapOffsets: new Uint32Array(length),
    bitmapLengths: new Uint32Array(length),
    siteCounts: new Uint16Array(VALUE_KINDS * length),
  };
}

/** Decodes all but the names. */
export function decodeRecords({ view, data }: Cursor, header: RawHeader, bases: PointerBases): RawRecords {
  const { littleEndian, pointerSize } = header;
  const format = recordFormat(header.version, pointerSize);
  const records = allocateRecords(Math.floor(data.length / format.size));
  const [nameHalves, hashHalves] = [halvesOf(records.nameHashes), halvesOf(records.hashes)];
  const low = littleEndian ? 0 : 4;
  const pointerLow = littleEndian ? 0 : pointerSize - 4;
  for (let row = 0, at = 0; row < records.length; row++, at += format.size) {
    const own = bases.relative ? at : 0;
    nameHalves[2 * row] = view.getUint32(at + low, littleEndian);
    nameHalves[2 * row + 1] = view.getUint32(at + 4 - low, littleEndian);
    hashHalves[2 * row] = view.getUint32(at + 8 + low, littleEndian);
    hashHalves[2 * row + 1] = view.getUint32(at + 12 - low, littleEndian);
    records.counterOffsets[row] =
      view.getUint32(at + format.counterPointer + pointerLow, littleEndian) - bases.counters + own;
    records.counterCounts[row] = view.getUint32(at + format.counterCount, littleEndian);
    for (let kind = 0; kind < format.valueKinds; kind++) {
      records.siteCounts[VALUE_KINDS * row + kind] = view.getUint16(at + format.siteCounts + 2 * kind, littleEndian);
    }
    if (format.bitmapLength === undefined || format.bitmapPointer === undefined) continue;
    records.bitmapLengths[row] = view.getUint32(at + format.bitmapLength, littleEndian);
    if (records.bitmapLengths[row] === 0) continue;
    records.bitmapOffsets[row] =
      view.getUint32(at + format.bitmapPointer + pointerLow, littleEndian) - bases.bitmaps + own;
  }
  return records;
}

/** Fills in the records' names. Only as much of the names section is decoded as `known` lacks. */
export function nameRecords(records: RawRecords, section: Cursor, known: NameTable): void {
  const halves = halvesOf(records.nameHashes);
  let learning: Iterator<void> | undefined;
  known.reserve(records.length);
  for (let row = 0; row < records.length; ) {
    const name = known.get(halves[2 * row], halves[2 * row + 1]);
    if (name !== undefined) {
      row = records.names.push(name);
      continue;
    }
    learning ??= known.learnBlobs(section);
    if (learning.next().done) {
      throw section.seek(0).error("malformed", `the name of record ${row} is not among the names`);
    }
  }
}
