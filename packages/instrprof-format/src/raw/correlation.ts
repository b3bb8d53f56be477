import { storeNameHash } from "@profkit/llvm-support";
import { Cursor, FormatError, halvesOf } from "@profkit/primitives";
import { NameTable } from "../name-table.js";
import type { RawHeader } from "./header.js";
import { recordFormat } from "./record-format.js";
import { allocateRecords, decodeRecords, nameRecords, type RawRecords } from "./records.js";

/** What a binary knows of one function of a counter-only profile. */
export interface CorrelatedFunction {
  readonly name: Uint8Array;
  readonly hash: bigint;
  /** In bytes from the start of the counter section. */
  readonly counterOffset: number;
  /** As the compiler states it, with any timestamp. */
  readonly counterCount: number;
  /** In bytes from the start of the bitmap section. */
  readonly bitmapOffset: number;
  readonly bitmapByteLength: number;
}

/** Gives the functions of the binary that wrote a counter-only header, or throws a `FormatError`. */
export type Correlator = (header: RawHeader) => readonly CorrelatedFunction[];

/** The sections of a binary that was built with `-profile-correlate=binary`. */
export interface CorrelationSections {
  /** `__llvm_covdata`. */
  readonly records: Uint8Array;
  /** `__llvm_covnames`. */
  readonly names: Uint8Array;
  /** The link-time addresses of `__llvm_prf_cnts` and `__llvm_prf_bits`. */
  readonly countersAddress: bigint;
  readonly bitmapsAddress: bigint;
}

/**
 * Decodes the records that a binary keeps for correlation, leaving out those whose counters the linker dropped. The
 * binary does not state their layout, so it comes from the profile's `header`.
 */
export function readCorrelationSections(sections: CorrelationSections, header: RawHeader): CorrelatedFunction[] {
  const { size } = recordFormat(header.version, header.pointerSize);
  // The last record may lack its padding.
  const padded = new Uint8Array(sections.records.length + (-sections.records.length & 7));
  padded.set(sections.records);
  const cursor = new Cursor(padded, { littleEndian: header.littleEndian, section: "__llvm_covdata" });
  if (padded.length % size !== 0) {
    throw cursor.error("mismatch", `${padded.length} bytes are not whole records of raw version ${header.version}`);
  }
  const counters = Number(BigInt.asUintN(32, sections.countersAddress));
  const bitmaps = Number(BigInt.asUintN(32, sections.bitmapsAddress));
  const records = decodeRecords(cursor, header, { counters, bitmaps, relative: false });
  nameRecords(records, new Cursor(sections.names, { section: "__llvm_covnames" }), new NameTable());
  return records.names
    .map((name, row) => ({
      name,
      hash: records.hashes[row],
      counterOffset: records.counterOffsets[row],
      counterCount: records.counterCounts[row],
      bitmapOffset: records.bitmapOffsets[row],
      bitmapByteLength: records.bitmapLengths[row],
    }))
    .filter(({ counterOffset }) => counterOffset < header.counterByteLength || counterOffset !== -counters >>> 0);
}

export function correlatedRecords(header: RawHeader, known: NameTable, correlate: Correlator | undefined): RawRecords {
  if (!correlate) {
    throw new FormatError({
      code: "missing",
      message: "the profile holds only counters; its functions are in the binary that wrote it",
      remedy: "Pass a `correlate` function, such as one from @profkit/instrprof-correlate.",
    });
  }
  const functions = correlate(header);
  const records = allocateRecords(functions.length);
  const halves = halvesOf(records.nameHashes);
  // A value that does not fit its column is held at the top, where the layout's checks refuse it.
  const clamp = (value: number): number => (value === value >>> 0 ? value : 0xffff_ffff);
  functions.forEach((found, row) => {
    storeNameHash(found.name, halves, row);
    records.names.push(known.intern(halves[2 * row], halves[2 * row + 1], found.name));
    records.hashes[row] = found.hash;
    records.counterOffsets[row] = clamp(found.counterOffset);
    records.counterCounts[row] = clamp(found.counterCount);
    records.bitmapOffsets[row] = clamp(found.bitmapOffset);
    records.bitmapLengths[row] = clamp(found.bitmapByteLength);
  });
  return records;
}
