import { indexedHeaderSize, patchIndexedHeader, writeHashTable, writeNameBlob } from "@profkit/llvm-support";
import { ByteWriter, halvesOf } from "@profkit/primitives";
import { writeBinaryIds } from "../binary-ids.js";
import { convertForIndexed, type TargetOptions } from "../conversion.js";
import { encodeFlags, MEMPROF_MASK } from "../flags.js";
import type { FunctionTable } from "../function-table.js";
import type { InstrProfile } from "../profile.js";
import { type ProfileSummary, summarizeProfile } from "../summary.js";
import { sameCell, U64Column } from "../u64-column.js";
import { SINCE } from "../versions.js";
import { inLlvmOrder, inWritingOrder } from "./record-order.js";
import { recordWriter } from "./records.js";

/** Options of {@link writeIndexedProfile}. */
export interface IndexedWriteOptions extends TargetOptions {
  /** The indexed version, 7 to 14. With `llvmRelease`, it must be one that the release reads. */
  readonly version?: number;
  /** Stores the vtables' names, which only help people who read the profile. */
  readonly keepVtableNames?: boolean;
  /** Appends a MemProf section to the file, which `out` holds from its start. It needs version 8 or later. */
  readonly writeMemProf?: (out: ByteWriter) => void;
}

/**
 * Writes a `.profdata` file. With no `version` or `llvmRelease`, it takes a version that the toolchains which made the
 * profile read without losing a function. What the version cannot hold is left out, with a warning.
 */
export function writeIndexedProfile(source: InstrProfile, options: IndexedWriteOptions = {}): Uint8Array {
  const { profile, version } = convertForIndexed(source, options);
  const { flags } = profile;
  const { functions, rows } = inWritingOrder(profile, options);
  const summarized = { ...profile, functions };
  if (options.writeMemProf && version < SINCE.memProf) throw new RangeError(`version ${version} cannot hold MemProf`);
  const out = new ByteWriter(expectedByteLength(functions));
  const part = (present: boolean, write: () => void): number => {
    const byteOffset = out.byteLength;
    if (present) write();
    return present ? byteOffset : 0;
  };
  out.zeros(indexedHeaderSize(version));
  writeSummary(out, summarizeProfile(summarized, { records: "plain" }));
  if (flags.contextSensitive) writeSummary(out, summarizeProfile(summarized, { records: "context-sensitive" }));
  const offsets = {
    functions: writeFunctions(out, functions, rows, version),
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

function expectedByteLength({ layout, counters, bitmaps, values }: FunctionTable): number {
  const perRecord = 128;
  const records = layout.names.reduce((sum, name) => sum + name.length + perRecord, 0);
  return 4096 + records + counters.byteLength + 8 * bitmaps.length + values.entries.byteLength;
}

function writeSummary(out: ByteWriter, summary: ProfileSummary): void {
  const { functionCount, counterCount, maxFunctionCount, maxCount, maxInternalCount, totalCount, cutoffs } = summary;
  const fields = [functionCount, counterCount, maxFunctionCount, maxCount, maxInternalCount, totalCount];
  const rows = cutoffs.flatMap(({ perMillion, minCount, counts }) => [perMillion, minCount, counts]);
  for (const word of [fields.length, cutoffs.length, ...fields, ...rows]) out.u64(word);
}

function writeFunctions(out: ByteWriter, table: FunctionTable, rows: Uint32Array, version: number): number {
  const { names, nameHashes, hashes } = table.layout;
  const { firsts, uniqueHashes } = groupByName(rows, halvesOf(nameHashes));
  const writeRecord = recordWriter(out, table, version);
  return writeHashTable(out, {
    hashes: uniqueHashes,
    writeKey: (name: number): void => out.bytes(names[rows[firsts[name]]]),
    writeData(name: number): void {
      const first = firsts[name];
      if (firsts[name + 1] === first + 1) writeRecord(rows[first]);
      else for (const row of inLlvmOrder(rows.subarray(first, firsts[name + 1]), hashes)) writeRecord(row);
    },
  });
}

/** Where each name's rows begin, with their end as a last cell. */
function groupByName(rows: Uint32Array, nameHalves: Uint32Array): { firsts: number[]; uniqueHashes: BigUint64Array } {
  const firsts: number[] = [];
  const unique = new U64Column();
  for (let i = 0; i < rows.length; i++) {
    if (i > 0 && sameCell(nameHalves, rows[i], nameHalves, rows[i - 1])) continue;
    firsts.push(i);
    unique.pushRows(nameHalves, rows[i], 1);
  }
  firsts.push(rows.length);
  return { firsts, uniqueHashes: unique.finish() };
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
