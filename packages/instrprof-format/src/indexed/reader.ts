import { HashTableReader, type IndexedHeader, nameHash, readIndexedHeader, readNameBlobs } from "@profkit/llvm-support";
import { type ByteSource, Cursor, compareBytes, encodeText } from "@profkit/primitives";
import { readBinaryIds } from "../binary-ids.js";
import { decodeFlags, MEMPROF_MASK, type ProfileFlags } from "../flags.js";
import type { FunctionRecord, FunctionTable } from "../function-table.js";
import { evidenceOf, originOf } from "../origin.js";
import type { InstrProfile, TemporalTrace } from "../profile.js";
import { type ProfileSummary, RunningSummary, type SummaryOptions } from "../summary.js";
import { TableJoiner } from "../table-joiner.js";
import { withKernel } from "../table-kernel.js";
import type { WarningOptions } from "../warnings.js";
import { cursorAt, recordsOfItem, visitFunctions } from "./functions.js";

/** An indexed profile whose functions are decoded on request. */
export interface IndexedProfile {
  readonly version: number;
  readonly flags: ProfileFlags;
  /** Whether the file also holds a heap profile, which @profkit/memprof-format reads. */
  readonly hasMemProf: boolean;
  /** How many names have records. */
  readonly nameCount: number;
  /** The records of one name, one for each hash. It reads a single hash bucket. */
  find(name: string | Uint8Array): FunctionRecord[];
}

const VERSION_OFFSET = 8;
const MAX_HEADER_BYTES = 256;
const ROOM_TO_SPARE = 1.2;

/** Opens an indexed profile of version 1 to 14, reading only its header. */
export function openIndexedProfile(file: Uint8Array): IndexedProfile {
  const header = readIndexedHeader(file);
  const table = new HashTableReader(file, header.offsets.functions);
  return {
    version: header.version,
    flags: decodeFlags(header.flags, VERSION_OFFSET),
    hasMemProf: (header.flags & MEMPROF_MASK) !== 0,
    nameCount: table.itemCount,
    find(name: string | Uint8Array): FunctionRecord[] {
      const key = encodeText(name);
      const items = table.find(nameHash(key)).filter((item) => compareBytes(item.key, key) === 0);
      return items.flatMap((item) => recordsOfItem(item, header.version));
    },
  };
}

/**
 * Reads and checks an indexed file as `readProfile` does, but keeps of its functions only their summary, so `rest` has
 * none. `records` chooses only in an IR profile.
 */
export function summarizeIndexedProfile(
  file: ByteSource,
  options: SummaryOptions & WarningOptions = {},
): { summary: ProfileSummary; rest: InstrProfile } {
  const { header, flags } = readHeader(file);
  return withKernel((kernel, arena) => {
    const summary = new RunningSummary(kernel, arena, flags.ir ? options : { shares: options.shares }, true);
    const end = visitFunctions(kernel, file, header, options, summary.add);
    const none = new TableJoiner().append(kernel.viewTable(kernel.exports.newTable(arena))).finish();
    return { summary: summary.finish(), rest: readRest(file, header, none, end, options) };
  });
}

export function readIndexedProfile(file: ByteSource, options: WarningOptions): InstrProfile {
  const { header } = readHeader(file);
  const joiner = new TableJoiner();
  const end = withKernel((kernel) =>
    visitFunctions(kernel, file, header, options, (piece, done) => {
      // Names fall into buckets at random, so a piece tells the size of the whole.
      const expect = (needed: number): number =>
        done < 1 ? Math.min((ROOM_TO_SPARE * needed) / done, file.byteLength) : 0;
      joiner.append(kernel.viewTable(piece), { expect });
    }),
  );
  return readRest(file, header, joiner.finish(), end, options);
}

function readHeader(file: ByteSource): { header: IndexedHeader; flags: ProfileFlags } {
  const header = readIndexedHeader(cursorAt(file, 0, "the header", MAX_HEADER_BYTES).data);
  return { header, flags: decodeFlags(header.flags, VERSION_OFFSET) };
}

function readRest(
  file: ByteSource,
  header: IndexedHeader,
  functions: FunctionTable,
  functionsEnd: number,
  options: WarningOptions,
): InstrProfile {
  const { version, offsets } = header;
  const flags = decodeFlags(header.flags, VERSION_OFFSET);
  if ((header.flags & MEMPROF_MASK) !== 0) {
    options.onWarning?.({ code: "heap-profile", message: "the file also holds a heap profile, which is left out" });
  }
  const ids = sizedPart(file, offsets.binaryIds, "the binary ids");
  const vtableNames = sizedPart(file, offsets.vtableNames, "the vtable names");
  const hasTraces = flags.temporal && offsets.temporalTraces !== 0;
  const traces = hasTraces ? cursorAt(file, offsets.temporalTraces, "the temporal traces") : undefined;
  const profile = {
    flags,
    functions,
    binaryIds: readBinaryIds(ids),
    ...(traces ? readTraces(traces) : { traces: [], traceStreamSize: 0 }),
    vtableNames: readNameBlobs(vtableNames),
    targetNames: [],
    origin: originOf(evidenceOf(functions.layout), flags, [version, version]),
  };
  const end = Math.max(functionsEnd, ids.fileOffset, vtableNames.fileOffset, traces?.fileOffset ?? 0);
  // In version 8 a heap profile comes last, and its size is not stated.
  if (offsets.memProf < end) checkNothingFollows(cursorAt(file, end, "the end"));
  return profile;
}

function checkNothingFollows(rest: Cursor): void {
  if (rest.data.every((byte) => byte === 0)) return;
  const remedy = "Indexed files cannot be joined with cat. Merge them as separate inputs.";
  throw rest.error("malformed", `${rest.remaining} more bytes follow the indexed profile`, remedy);
}

function sizedPart(file: ByteSource, byteOffset: number, what: string): Cursor {
  if (byteOffset === 0) return new Cursor(new Uint8Array(0));
  const cursor = cursorAt(file, byteOffset, what);
  return cursor.child(cursor.u64AsNumber(what), what);
}

function readTraces(cursor: Cursor): Pick<InstrProfile, "traces" | "traceStreamSize"> {
  const traces: TemporalTrace[] = [];
  const count = cursor.u64AsNumber("the number of traces");
  const traceStreamSize = cursor.u64AsNumber("the number of traces seen");
  while (traces.length < count) {
    const weight = cursor.u64();
    const hashes = cursor.bytes(8 * cursor.u64AsNumber("a trace's length"), "a trace");
    traces.push({ weight, nameHashes: new BigUint64Array(new Uint8Array(hashes).buffer) });
  }
  return { traces, traceStreamSize };
}
