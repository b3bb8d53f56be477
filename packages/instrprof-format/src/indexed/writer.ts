import { indexedHeaderSize, patchIndexedHeader, writeNameBlob } from "@profkit/llvm-support";
import { ByteWriter } from "@profkit/primitives";
import { writeBinaryIds } from "../binary-ids.js";
import { convertForIndexed, type TargetOptions } from "../conversion.js";
import { encodeFlags, MEMPROF_MASK } from "../flags.js";
import type { FunctionTable } from "../function-table.js";
import type { InstrProfile } from "../profile.js";
import { type ProfileSummary, summarizeTable } from "../summary.js";
import { columnsOfTable } from "../table-columns.js";
import { type TableKernel, withKernel } from "../table-kernel.js";
import { joinEqualRecords } from "../transform.js";
import { SINCE } from "../versions.js";

/** Options of {@link writeIndexedProfile}. */
export interface IndexedWriteOptions extends TargetOptions {
  /** The indexed version, 7 to 14. With `llvmRelease`, it must be one that the release reads. */
  readonly version?: number;
  /** Stores the vtables' names, which only help people who read the profile. */
  readonly keepVtableNames?: boolean;
  /**
   * Appends a MemProf section to the file, which `out` holds from its start. It needs version 8 or later.
   * @deprecated This joins two libraries. The merge of @profkit/profiles writes counters and a heap profile as one file.
   */
  readonly writeMemProf?: (out: ByteWriter) => void;
}

/**
 * Writes a `.profdata` file. With no `version` or `llvmRelease`, it takes a version that the toolchains which made the
 * profile read without losing a function. What the version cannot hold is left out, with a warning.
 */
export function writeIndexedProfile(source: InstrProfile, options: IndexedWriteOptions = {}): Uint8Array {
  const { profile, version } = convertForIndexed(source, options);
  const { flags } = profile;
  if (options.writeMemProf && version < SINCE.memProf) throw new RangeError(`version ${version} cannot hold MemProf`);
  const { out, tableOffset } = beginFile(profile, version, options);
  const part = (present: boolean, write: () => void): number => {
    const byteOffset = out.byteLength;
    if (present) write();
    return present ? byteOffset : 0;
  };
  const offsets = {
    functions: tableOffset,
    memProf: part(options.writeMemProf !== undefined, () => options.writeMemProf?.(out)),
    binaryIds: part(version >= SINCE.binaryIds, () => writeBinaryIds(out, profile.binaryIds)),
    vtableNames: part(version >= SINCE.vtables, () =>
      writeVtableNames(out, options.keepVtableNames ? profile.vtableNames : []),
    ),
    temporalTraces: part(flags.temporal, () => writeTraces(out, profile)),
  };
  patchIndexedHeader(out, { version, flags: encodeFlags(flags) + (offsets.memProf ? MEMPROF_MASK : 0), offsets });
  return out.finish();
}

/** Writes all up to the end of the function table. */
function beginFile(
  profile: InstrProfile,
  version: number,
  options: TargetOptions,
): { out: ByteWriter; tableOffset: number } {
  const { functions, flags } = profile;
  const out = new ByteWriter(expectedByteLength(functions));
  out.zeros(indexedHeaderSize(version));
  for (const records of flags.contextSensitive ? (["plain", "context-sensitive"] as const) : (["plain"] as const)) {
    writeSummary(out, summarizeTable(functions, { records }, version >= SINCE.pseudoCounts));
  }
  const tableOffset = withKernel((kernel, arena) => {
    const table = kernel.putTable(arena, functions);
    const rows = kernel.exports.sortedRows(arena, table);
    if (!kernel.exports.isFitToWrite(table, rows)) return undefined;
    return writeBuckets(out, kernel, arena, kernel.exports.beginBuckets(arena, table, rows, version));
  });
  // A merged profile is fit to write, but one that was only read may repeat a record or leave values unranked.
  return tableOffset === undefined
    ? beginFile(joinEqualRecords(profile, options), version, options)
    : { out, tableOffset };
}

function writeBuckets(out: ByteWriter, kernel: TableKernel, arena: number, nameCount: number): number {
  const { exports } = kernel;
  const [piece, offsets] = [exports.newVector(arena), exports.newVector(arena)];
  while (exports.writeBuckets(piece, offsets, out.byteLength)) out.bytes(kernel.view(Uint8Array, piece));
  out.align(8);
  const tableOffset = out.byteLength;
  out.u64(exports.countBuckets());
  out.u64(nameCount);
  out.bytes(kernel.view(Uint8Array, offsets));
  return tableOffset;
}

function expectedByteLength(table: FunctionTable): number {
  const perRecord = 64;
  const columns = columnsOfTable(table).reduce((sum, column) => sum + column.byteLength, 0);
  return Math.min(4096 + columns + perRecord * table.layout.length + 8 * table.bitmaps.length, 2 ** 31);
}

function writeSummary(out: ByteWriter, summary: ProfileSummary): void {
  const { functionCount, counterCount, maxFunctionCount, maxCount, maxInternalCount, totalCount, cutoffs } = summary;
  const fields = [functionCount, counterCount, maxFunctionCount, maxCount, maxInternalCount, totalCount];
  const rows = cutoffs.flatMap(({ perMillion, minCount, counts }) => [perMillion, minCount, counts]);
  for (const word of [fields.length, cutoffs.length, ...fields, ...rows]) out.u64(word);
}

function writeVtableNames(out: ByteWriter, names: readonly Uint8Array[]): void {
  const blob = names.length > 0 ? writeNameBlob(names, { compress: true }) : new Uint8Array(0);
  out.u64(blob.length);
  out.bytes(blob);
  out.zeros(-blob.length & 7);
}

function writeTraces(out: ByteWriter, { traces, traceStreamSize }: InstrProfile): void {
  out.u64(traces.length);
  out.u64(traceStreamSize);
  for (const { weight, nameHashes } of traces) {
    out.u64(weight);
    out.u64(nameHashes.length);
    for (const hash of nameHashes) out.u64(hash);
  }
}
