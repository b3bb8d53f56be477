import { nameHashes, readJoinedNames, readNameBlobs, splitNameBlobs } from "@profkit/llvm-support";
import { Cursor, decodeName, FormatError } from "@profkit/primitives";
import { type BadRecord, type BadRecordOptions, reportBadRecord } from "./bad-record.js";
import { NO_NAME, NO_SUCH_UNIT } from "./constants.js";
import { type BadHeader, type MappingKernel, withKernel } from "./mapping-kernel.js";
import type { MappingSections } from "./sections.js";
import { readUnits, SINCE, type Unit } from "./units.js";

/** One row for each function of a mapping. */
export interface RecordColumns {
  readonly length: number;
  readonly nameHashes: BigUint64Array;
  /** The hash of the function's structure, which its profile record must share. */
  readonly hashes: BigUint64Array;
  /** An index into `CoverageMapping.units`. */
  readonly units: Uint32Array;
  /** Where its encoded regions lie in `CoverageMapping.data`. */
  readonly dataStarts: Uint32Array;
  readonly dataLengths: Uint32Array;
  /** Where its name lies, with `CoverageMapping.names` laid end to end. A length of 0 marks a row to pass over. */
  readonly nameStarts: Uint32Array;
  readonly nameLengths: Uint32Array;
}

/** The coverage mapping of one object. Regions are still encoded: `mappedFunctionsOf` decodes them. */
export interface CoverageMapping {
  /** The newest among its units, counted from 1 as LLVM names them. */
  readonly version: number;
  /** The file names of each translation unit, joined with its compilation directory. */
  readonly units: readonly (readonly string[])[];
  readonly records: RecordColumns;
  readonly data: Uint8Array;
  readonly names: readonly Uint8Array[];
}

/** How {@link readCoverageMapping} reads. */
export interface MappingOptions extends BadRecordOptions {
  /** Replaces the recorded directory that relative file names count from. */
  readonly compilationDirectory?: string;
}

const NAME_PIECE_BYTES = 2 ** 16;
const NAME_SEPARATOR = 1;
const HEADER_BYTES = 28;

/** Reads a mapping of version 2 to 7. Of several records for one function, it keeps the one that llvm-cov keeps. */
export function readCoverageMapping(sections: MappingSections, options: MappingOptions = {}): CoverageMapping {
  const { littleEndian } = sections;
  const units = sections.units.flatMap((bytes) =>
    readUnits(new Cursor(bytes, { littleEndian, section: "__llvm_covmap" }), options.compilationDirectory),
  );
  if (units.length === 0) {
    throw new FormatError({
      code: "missing",
      message: "no coverage mapping",
      remedy: "Build it with clang's -fprofile-instr-generate -fcoverage-mapping, or rustc's -C instrument-coverage.",
    });
  }
  const data = joinAligned([...units.flatMap(({ records }) => records ?? []), ...sections.records]);
  const names = nameCursorsOf(sections).flatMap(splitNameBlobs).map(readJoinedNames);
  const version = units.reduce((newest, unit) => Math.max(newest, unit.version), 0);
  const [records, badHeaders] = withKernel((kernel, bad) => [
    listRecords(kernel, units, data, names, littleEndian),
    bad,
  ]);
  const mapping = { version, units: units.map(({ files }) => files), records, data, names };
  checkUsable(mapping, badHeaders);
  for (const record of badRecordsOf(mapping, sections, badHeaders)) reportBadRecord(record, options);
  return mapping;
}

/** A function's name, exactly. */
export function functionNameAt({ records, names }: CoverageMapping, row: number): string {
  let start = records.nameStarts[row];
  for (const blob of names) {
    if (start < blob.length) return decodeName(blob.subarray(start, start + records.nameLengths[row]));
    start -= blob.length;
  }
  throw new RangeError(`no function ${row}`);
}

/** Where a function's record lies, for a message. */
export function recordPlaceAt(mapping: CoverageMapping, row: number): Pick<BadRecord, "section" | "byteOffset"> {
  return placeOf(mapping, mapping.records.dataStarts[row] - HEADER_BYTES);
}

function placeOf({ version }: CoverageMapping, byteOffset: number): Pick<BadRecord, "section" | "byteOffset"> {
  return version < SINCE.recordSection ? { section: "__llvm_covmap" } : { section: "__llvm_covfun", byteOffset };
}

function nameCursorsOf({ names }: MappingSections): Cursor[] {
  return names.map((bytes) => new Cursor(bytes, { section: "__llvm_prf_names" }));
}

function joinAligned(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0];
  const padded = (piece: Uint8Array): number => piece.length + (-piece.length & 7);
  const joined = new Uint8Array(pieces.reduce((total, piece) => total + padded(piece), 0));
  let at = 0;
  for (const piece of pieces) {
    joined.set(piece, at);
    at += padded(piece);
  }
  return joined;
}

function listRecords(
  kernel: MappingKernel,
  units: readonly Unit[],
  data: Uint8Array,
  names: readonly Uint8Array[],
  littleEndian: boolean,
): RecordColumns {
  const keys = kernel.put(BigUint64Array.from(units, ({ key }) => key));
  const table = kernel.exports.startRecords(kernel.put(data), data.length, keys, units.length, !littleEndian);
  kernel.exports.listRecords();
  let blobStart = 0;
  for (const blob of names) {
    findNames(kernel, blob, blobStart);
    blobStart += blob.length;
  }
  const [nameHashes, hashes, unit, dataStarts, dataLengths, nameStarts, nameLengths, length] = kernel.view(
    Uint32Array,
    table,
    8,
  );
  const column = (address: number): Uint32Array => kernel.view(Uint32Array, address, length).slice();
  return {
    length,
    nameHashes: kernel.view(BigUint64Array, nameHashes, length).slice(),
    hashes: kernel.view(BigUint64Array, hashes, length).slice(),
    units: column(unit),
    dataStarts: column(dataStarts),
    dataLengths: column(dataLengths),
    nameStarts: column(nameStarts),
    nameLengths: column(nameLengths),
  };
}

// Small pieces stay in the cache, and let V8 switch to optimized code between calls.
function findNames(kernel: MappingKernel, blob: Uint8Array, blobStart: number): void {
  for (let start = 0; start < blob.length; ) {
    const end = blob.indexOf(NAME_SEPARATOR, start + NAME_PIECE_BYTES) + 1 || blob.length;
    const piece = blob.subarray(start, end);
    kernel.scoped(() => kernel.exports.findNames(kernel.put(piece), piece.length, blobStart + start));
    start = end;
  }
}

/** Damage to a whole section would otherwise pass as many bad records and an empty report. */
function checkUsable({ records, data, names, version }: CoverageMapping, badHeaders: readonly BadHeader[]): void {
  if (records.length > 0 && names.length === 0) {
    throw new FormatError({
      code: "missing",
      message: "has a coverage mapping but no function names (__llvm_prf_names)",
      remedy: "Pass the binary itself, not its debug file. Building for debug-info correlation also drops the names.",
    });
  }
  if (records.length === 0 && badHeaders.length > 0) {
    throw new FormatError({
      code: "malformed",
      section: version < SINCE.recordSection ? "__llvm_covmap" : "__llvm_covfun",
      byteOffset: badHeaders[0].byteOffset,
      message: `none of the ${data.length} bytes of function records belongs to a unit of __llvm_covmap`,
      remedy: "One of the two sections is damaged. Build the binary again.",
    });
  }
}

function* badRecordsOf(
  mapping: CoverageMapping,
  sections: MappingSections,
  badHeaders: readonly BadHeader[],
): Generator<BadRecord> {
  const unnamed = (hash: bigint): string => `the function with name hash 0x${hash.toString(16).padStart(16, "0")}`;
  const names = badHeaders.length > 0 ? nameCursorsOf(sections).flatMap(readNameBlobs) : [];
  const byHash = new Map(Array.from(nameHashes(names), (hash, index) => [hash, names[index]]));
  for (const { nameHash, byteOffset } of badHeaders) {
    const name = byHash.get(nameHash);
    const functionName = name ? decodeName(name) : unnamed(nameHash);
    yield { fault: NO_SUCH_UNIT, functionName, ...placeOf(mapping, byteOffset) };
  }
  const { nameLengths, nameHashes: hashes } = mapping.records;
  for (let row = nameLengths.indexOf(0); row >= 0; row = nameLengths.indexOf(0, row + 1)) {
    yield { fault: NO_NAME, functionName: unnamed(hashes[row]), ...recordPlaceAt(mapping, row) };
  }
}
