import { Cursor, FormatError } from "@profkit/primitives";
import { VALUE_KINDS } from "../kernel-constants.js";
import { nameAt, packNames } from "../layout.js";
import { COLUMN } from "../table-columns.js";
import { copyOfTable } from "../table-joiner.js";
import { type TableKernel, withKernel } from "../table-kernel.js";
import type { RawHeader } from "./header.js";
import { NameTable } from "./name-table.js";
import { recordFormat } from "./record-format.js";
import { readRecords } from "./records.js";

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

/**
 * Gives the functions of the binary that wrote a counter-only header, or throws a `FormatError`. It is also asked about
 * a header whose own records leave counters over, and there its error only means that it knows no more functions.
 */
export type Correlator = ((header: RawHeader) => readonly CorrelatedFunction[]) & {
  /** The same with no object for each function. It is asked instead, if it is there. */
  readonly columns?: (header: RawHeader) => CorrelatedColumns;
};

/** {@link CorrelatedFunction}s as columns. A value that does not fit its column is held at 2^32 - 1. */
export interface CorrelatedColumns {
  readonly nameBytes: Uint8Array;
  /** Two cells a function: a start in `nameBytes` and a length. */
  readonly nameSpans: Uint32Array;
  readonly hashes: BigUint64Array;
  readonly counterOffsets: Uint32Array;
  readonly counterCounts: Uint32Array;
  readonly bitmapOffsets: Uint32Array;
  readonly bitmapByteLengths: Uint32Array;
}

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
  const counterBase = Number(BigInt.asUintN(32, sections.countersAddress));
  const bitmapBase = Number(BigInt.asUintN(32, sections.bitmapsAddress));
  const names = new Cursor(sections.names, { section: "__llvm_covnames" });
  const { layout } = withKernel((kernel, arena) => {
    const address = kernel.fill(kernel.exports.newVector(arena), padded);
    const section = { cursor, address, names, counterBase, bitmapBase, relative: false };
    return copyOfTable(
      kernel.viewTable(readRecords(kernel, arena, new NameTable(kernel, arena), header, section).table),
    );
  });
  return Array.from(layout.counterStarts, (counterOffset, row) => ({
    name: nameAt(layout, row),
    hash: layout.hashes[row],
    counterOffset,
    counterCount: layout.counterCounts[row],
    bitmapOffset: layout.bitmapStarts[row],
    bitmapByteLength: layout.bitmapLengths[row],
  })).filter(({ counterOffset }) => counterOffset < header.counterByteLength || counterOffset !== -counterBase >>> 0);
}

/** The functions whose records stayed in the binary, if there are any and it is at hand. */
export function functionsOfBinary(
  header: RawHeader,
  claimedCounterBytes: number,
  correlate: Correlator | undefined,
): CorrelatedColumns | undefined {
  if (header.counterOnly) {
    if (correlate) return ask(correlate, header);
    throw new FormatError({
      code: "missing",
      message: "the profile holds only counters; its functions are in the binary that wrote it",
      remedy: "Pass a `correlate` function, such as one from @profkit/instrprof-correlate.",
    });
  }
  try {
    const leavesCounters = claimedCounterBytes < header.counterByteLength;
    return correlate && leavesCounters ? ask(correlate, { ...header, claimedCounterBytes }) : undefined;
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

function ask(correlate: Correlator, header: RawHeader): CorrelatedColumns {
  return correlate.columns?.(header) ?? correlatedColumnsOf(correlate(header));
}

/** Functions as columns. */
export function correlatedColumnsOf(functions: readonly CorrelatedFunction[]): CorrelatedColumns {
  const { length } = functions;
  const hashes = new BigUint64Array(length);
  const [counterOffsets, counterCounts, bitmapOffsets, bitmapByteLengths] = [0, 0, 0, 0].map(
    () => new Uint32Array(length),
  );
  // The layout's checks refuse a value that is held at the top.
  const clamp = (value: number): number => (value === value >>> 0 ? value : 0xffff_ffff);
  functions.forEach((found, row) => {
    hashes[row] = found.hash;
    counterOffsets[row] = clamp(found.counterOffset);
    counterCounts[row] = clamp(found.counterCount);
    bitmapOffsets[row] = clamp(found.bitmapOffset);
    bitmapByteLengths[row] = clamp(found.bitmapByteLength);
  });
  const { bytes: nameBytes, spans: nameSpans } = packNames(length, (row) => functions[row].name);
  return { nameBytes, nameSpans, hashes, counterOffsets, counterCounts, bitmapOffsets, bitmapByteLengths };
}

/** Appends functions to a table of records as they are stated. */
export function appendCorrelated(kernel: TableKernel, names: NameTable, table: number, found: CorrelatedColumns): void {
  const { hashes, counterOffsets, counterCounts, bitmapOffsets, bitmapByteLengths, nameSpans } = found;
  const columns = {
    counterStarts: counterOffsets,
    counterCounts,
    bitmapStarts: bitmapOffsets,
    bitmapLengths: bitmapByteLengths,
  };
  if (Object.values(columns).some(({ length }) => length !== hashes.length) || nameSpans.length !== 2 * hashes.length) {
    throw new RangeError("a correlator's columns differ in length");
  }
  const siteCount = kernel.view(Uint32Array, kernel.column(table, COLUMN.siteStarts)).at(-1) ?? 0;
  const siteStarts = new Uint32Array(VALUE_KINDS * hashes.length).fill(siteCount);
  for (const [name, cells] of Object.entries({ ...columns, hashes, siteStarts })) {
    kernel.append(kernel.column(table, COLUMN[name as keyof typeof COLUMN]), cells);
  }
  names.giveNames(table, { bytes: found.nameBytes, spans: nameSpans });
}
