import { indexedHeaderSize, patchIndexedHeader, writeNameBlob } from "@profkit/llvm-support";
import { ByteWriter, type WriteLater } from "@profkit/primitives";
import { writeBinaryIds } from "../binary-ids.js";
import { convertForIndexed, type TargetOptions } from "../conversion.js";
import { encodeFlags, MEMPROF_MASK } from "../flags.js";
import type { InstrProfile } from "../profile.js";
import { type ProfileSummary, RunningSummary } from "../summary.js";
import { type TableKernel, withKernel } from "../table-kernel.js";
import { viewBehind } from "../table-view.js";
import { joinEqualRecords } from "../transform.js";
import { SINCE } from "../versions.js";

/** Options of {@link writeIndexedProfile}. */
export interface IndexedWriteOptions extends TargetOptions {
  /** The indexed version, 7 to 14. With `llvmRelease`, it must be one that the release reads. */
  readonly version?: number;
  /** Stores the vtables' names, which only help people who read the profile. */
  readonly keepVtableNames?: boolean;
  /**
   * Appends a MemProf section to the file, which `out` holds from its start. It needs version 8 or later. `later` is
   * given where the file is streamed.
   * @deprecated This joins two libraries. The merge of @profkit/profiles writes counters and a heap profile as one file.
   */
  readonly writeMemProf?: (out: ByteWriter, later?: WriteLater) => void;
}

type Stream = Parameters<WriteLater>[1];

const SUMMARIES = ["plain", "context-sensitive"] as const;
const USUAL_TAIL_BYTES = 2 ** 20;
const MAX_FILE_BYTES = 2 ** 32;

/**
 * Writes a `.profdata` file. With no `version` or `llvmRelease`, it takes a version that the toolchains which made the
 * profile read without losing a function. What the version cannot hold is left out, with a warning.
 */
export function writeIndexedProfile(source: InstrProfile, options: IndexedWriteOptions = {}): Uint8Array {
  return wholeFile(planFile(source, options));
}

/**
 * The same file, as a function that passes it to `write` in pieces, each of which holds only during that call. Of a
 * merger's `view`, neither a copy nor the whole file is ever in memory.
 */
export function streamIndexedProfile(
  source: InstrProfile,
  options: IndexedWriteOptions = {},
): (write: (bytes: Uint8Array) => void) => void {
  const plan = planFile(source, options);
  const view = viewBehind(plan.profile.functions);
  if (!view) {
    const bytes = wholeFile(plan);
    return (write): void => write(bytes);
  }
  return (write): void =>
    view.withTable((kernel, arena, table) => {
      if (!kernel.exports.beginBuckets(arena, table, plan.version)) throw new Error("a sum is unfit to write");
      const { out, bucketsEnd, index } = beginFile(plan, kernel, arena, table);
      const gaps: { start: number; end: number; stream: Stream }[] = [];
      // Memory that is skipped, and so never touched, costs nothing.
      const later = (byteLength: number, stream: Stream): void =>
        void gaps.push({ start: out.zeros(byteLength), end: out.byteLength, stream });
      later(bucketsEnd - out.byteLength, (writePiece) => writeBuckets(kernel, arena, writePiece));
      const file = endFile(plan, out, kernel.view(Uint8Array, index), later);
      let written = 0;
      for (const { start, end, stream } of gaps) {
        write(file.subarray(written, start));
        written = start;
        stream((bytes) => {
          written += bytes.length;
          write(bytes);
        });
        if (written !== end) throw new RangeError(`a part of the file ends at ${written}, and not at ${end}`);
      }
      write(file.subarray(written));
    });
}

interface FilePlan {
  readonly profile: InstrProfile;
  readonly version: number;
  readonly options: IndexedWriteOptions;
}

function planFile(source: InstrProfile, options: IndexedWriteOptions): FilePlan {
  const { profile, version } = convertForIndexed(source, options);
  if (options.writeMemProf && version < SINCE.memProf) throw new RangeError(`version ${version} cannot hold MemProf`);
  return { profile, version, options };
}

function wholeFile(plan: FilePlan): Uint8Array {
  const file = withKernel((kernel, arena) => {
    const table = kernel.putTable(arena, plan.profile.functions);
    if (!kernel.exports.beginBuckets(arena, table, plan.version)) return undefined;
    const { out, index } = beginFile(plan, kernel, arena, table);
    writeBuckets(kernel, arena, (piece) => out.bytes(piece));
    return endFile(plan, out, kernel.view(Uint8Array, index));
  });
  // A merged profile is fit to write, but one that was only read may repeat a record or leave values unranked.
  return file ?? wholeFile({ ...plan, profile: joinEqualRecords(plan.profile, plan.options) });
}

/** Writes all that comes before the buckets. `index` is a vector with what follows them. */
function beginFile(
  { profile, version }: FilePlan,
  kernel: TableKernel,
  arena: number,
  table: number,
): { out: ByteWriter; bucketsEnd: number; index: number } {
  const head = new ByteWriter();
  head.zeros(indexedHeaderSize(version));
  for (const records of SUMMARIES.slice(0, profile.flags.contextSensitive ? 2 : 1)) {
    const summary = new RunningSummary(kernel, arena, { records }, version >= SINCE.pseudoCounts);
    summary.add(table);
    writeSummary(head, summary.finish());
  }
  const index = kernel.exports.newVector(arena);
  const bucketsEnd = kernel.exports.placeBuckets(arena, index, head.byteLength);
  const expected = bucketsEnd + kernel.view(Uint8Array, index).length + Math.min(bucketsEnd, USUAL_TAIL_BYTES);
  const out = new ByteWriter(Math.min(expected, MAX_FILE_BYTES));
  out.bytes(head.finish());
  return { out, bucketsEnd, index };
}

function writeBuckets(kernel: TableKernel, arena: number, write: (bytes: Uint8Array) => void): void {
  const piece = kernel.exports.newVector(arena);
  while (kernel.exports.writeBuckets(piece)) write(kernel.view(Uint8Array, piece));
}

/** Writes all that follows the buckets, and fills in the header. */
function endFile(
  { profile, version, options }: FilePlan,
  out: ByteWriter,
  index: Uint8Array,
  later?: WriteLater,
): Uint8Array {
  const { flags } = profile;
  const part = (present: boolean, write: () => void): number => {
    const byteOffset = out.byteLength;
    if (present) write();
    return present ? byteOffset : 0;
  };
  out.align(8);
  const offsets = {
    functions: part(true, () => out.bytes(index)),
    memProf: part(options.writeMemProf !== undefined, () => options.writeMemProf?.(out, later)),
    binaryIds: part(version >= SINCE.binaryIds, () => writeBinaryIds(out, profile.binaryIds)),
    vtableNames: part(version >= SINCE.vtables, () =>
      writeVtableNames(out, options.keepVtableNames ? profile.vtableNames : []),
    ),
    temporalTraces: part(flags.temporal, () => writeTraces(out, profile)),
  };
  patchIndexedHeader(out, { version, flags: encodeFlags(flags) + (offsets.memProf ? MEMPROF_MASK : 0), offsets });
  return out.finish();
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
