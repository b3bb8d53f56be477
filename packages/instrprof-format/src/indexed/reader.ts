import {
  type HashTableItem,
  HashTableReader,
  type IndexedHeader,
  nameHash,
  readIndexedHeader,
  readNameBlobs,
} from "@profkit/llvm-support";
import { Cursor, compareBytes, encodeText } from "@profkit/primitives";
import { readBinaryIds } from "../binary-ids.js";
import { decodeFlags, MEMPROF_MASK, type ProfileFlags } from "../flags.js";
import { type FunctionRecord, functionsOf } from "../function-table.js";
import type { NameTable } from "../name-table.js";
import { originOf } from "../origin.js";
import type { InstrProfile, TemporalTrace } from "../profile.js";
import { TableBuilder } from "../table-builder.js";
import { U64Column } from "../u64-column.js";
import type { WarningOptions } from "../warnings.js";
import { readRecords } from "./records.js";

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
      const builder = new TableBuilder();
      for (const item of table.find(nameHash(key))) {
        if (compareBytes(item.key, key) === 0) readRecords(item, header.version, builder, {});
      }
      return [...functionsOf({ functions: builder.finish() })];
    },
  };
}

export function readIndexedProfile(file: Uint8Array, names: NameTable, options: WarningOptions): InstrProfile {
  const header = readIndexedHeader(file);
  const { version, offsets } = header;
  const flags = decodeFlags(header.flags, VERSION_OFFSET);
  const builder = new TableBuilder();
  for (const item of new HashTableReader(file, offsets.functions).items()) {
    readRecords({ hash: item.hash, key: checkedName(item, names), data: item.data }, version, builder, options);
  }
  const functions = builder.finish();
  if ((header.flags & MEMPROF_MASK) !== 0) {
    options.onWarning?.({ code: "heap-profile", message: "the file also holds a heap profile, which is left out" });
  }
  const ids = sizedPart(file, offsets.binaryIds, "the binary ids");
  const vtableNames = sizedPart(file, offsets.vtableNames, "the vtable names");
  const traces = new Cursor(file);
  const profile = {
    flags,
    functions,
    binaryIds: readBinaryIds(ids),
    ...(flags.temporal ? readTraces(traces, header) : { traces: [], traceStreamSize: 0 }),
    vtableNames: readNameBlobs(vtableNames),
    targetNames: [],
    origin: originOf(functions.layout, flags, [version, version]),
  };
  const buckets = new Cursor(file).seek(offsets.functions).u64AsNumber();
  const end = Math.max(offsets.functions + 16 + 8 * buckets, ids.fileOffset, vtableNames.fileOffset, traces.position);
  // In version 8 a heap profile comes last, and its size is not stated.
  if (offsets.memProf < end) checkNothingFollows(file, end);
  return profile;
}

function checkNothingFollows(file: Uint8Array, end: number): void {
  if (file.subarray(end).every((byte) => byte === 0)) return;
  const remedy = "Indexed files cannot be joined with cat. Merge them as separate inputs.";
  throw new Cursor(file)
    .seek(end)
    .error("malformed", `${file.length - end} more bytes follow the indexed profile`, remedy);
}

function checkedName({ hash, key, data }: HashTableItem, names: NameTable): Uint8Array {
  const [low, high] = [Number(hash & 0xffff_ffffn), Number(hash >> 32n)];
  const known = names.get(low, high);
  if (known?.length === key.length) return known;
  if (nameHash(key) !== hash) throw data.error("malformed", "a function's name does not match its hash");
  return names.intern(low, high, key);
}

function sizedPart(file: Uint8Array, byteOffset: number, what: string): Cursor {
  const cursor = new Cursor(file).seek(byteOffset, what);
  return cursor.child(byteOffset === 0 ? 0 : cursor.u64AsNumber(what), what);
}

function readTraces(cursor: Cursor, { offsets }: IndexedHeader): Pick<InstrProfile, "traces" | "traceStreamSize"> {
  const traces: TemporalTrace[] = [];
  if (offsets.temporalTraces === 0) return { traces, traceStreamSize: 0 };
  cursor.seek(offsets.temporalTraces, "the temporal traces");
  const count = cursor.u64AsNumber("the number of traces");
  const traceStreamSize = cursor.u64AsNumber("the number of traces seen");
  while (traces.length < count) {
    const weight = cursor.u64();
    const length = cursor.u64AsNumber("a trace's length");
    const nameHashes = new U64Column();
    nameHashes.pushEncoded(cursor.child(8 * length, "a trace").view, 0, length, true);
    traces.push({ weight, nameHashes: nameHashes.finish() });
  }
  return { traces, traceStreamSize };
}
