import { compareU64, halvesOf, U64_MAX } from "@profkit/primitives";
import { countersAt, type FunctionLayout, type FunctionTable, rowsWhere } from "../function-table.js";
import type { TemporalTrace } from "../profile.js";
import { highBitsOf, U64Column } from "../u64-column.js";
import type { RawModule } from "./header.js";
import { TIMESTAMP_BYTES } from "./layout.js";

/** When a run first called a function. */
export interface FirstCall {
  readonly timestamp: bigint;
  readonly nameHash: bigint;
}

// At one count a nanosecond this takes two years, so only a stray write gets a counter beyond it.
const MAX_RAW_COUNT = 2n ** 56n;

/** The whole counter section as 64-bit counts: a view where the file allows one. */
export function readCounters({ header, counters: { data, view } }: RawModule): BigUint64Array {
  if (header.flags.byteCoverage) return reachedBlocks(data);
  if (header.littleEndian && data.byteOffset % 8 === 0) {
    return new BigUint64Array(data.buffer, data.byteOffset, data.length / 8);
  }
  const copy = new U64Column();
  copy.pushEncoded(view, 0, data.length / 8, header.littleEndian);
  return copy.finish();
}

// A one-byte counter starts at 0xff, and is cleared when its block is reached.
function reachedBlocks(bytes: Uint8Array): BigUint64Array {
  const counts = new BigUint64Array(bytes.length);
  const halves = halvesOf(counts);
  for (let i = 0; i < bytes.length; i++) halves[2 * i] = bytes[i] === 0 ? 1 : 0;
  return counts;
}

export function rowsWithAbsurdCounts(table: FunctionTable): number[] {
  if (highBitsOf(halvesOf(table.counters)) >>> 24 === 0) return [];
  return rowsWhere(table.layout, (row) => countersAt(table, row).some((count) => count > MAX_RAW_COUNT));
}

/** In a temporal profile, each function's counters follow a timestamp. */
export function readFirstCalls({ header, counters }: RawModule, layout: FunctionLayout): FirstCall[] {
  if (!header.flags.temporal) return [];
  const counterSize = header.flags.byteCoverage ? 1 : 8;
  return Array.from(layout.nameHashes, (nameHash, row) => ({
    nameHash,
    timestamp: counters.seek(layout.counterStarts[row] * counterSize - TIMESTAMP_BYTES).u64(),
  })).filter(({ timestamp }) => timestamp !== 0n && timestamp !== U64_MAX);
}

export function traceOf(calls: FirstCall[]): TemporalTrace {
  calls.sort((a, b) => compareU64(a.timestamp, b.timestamp) || compareU64(a.nameHash, b.nameHash));
  return { weight: 1n, nameHashes: BigUint64Array.from(calls, (call) => call.nameHash) };
}
