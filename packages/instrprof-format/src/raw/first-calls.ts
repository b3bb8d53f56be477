import { compareU64, U64_MAX } from "@profkit/primitives";
import type { FunctionLayout } from "../layout.js";
import type { TemporalTrace } from "../profile.js";
import type { RawModule } from "./header.js";
import { TIMESTAMP_BYTES } from "./layout.js";

/** When a run first called a function. */
export interface FirstCall {
  readonly timestamp: bigint;
  readonly nameHash: bigint;
}

/** In a temporal profile, each function's counters follow a timestamp. `lead` bytes come before the first. */
export function readFirstCalls({ header, counters }: RawModule, layout: FunctionLayout, lead: number): FirstCall[] {
  const counterSize = header.flags.byteCoverage ? 1 : 8;
  const calls: FirstCall[] = [];
  for (let row = 0; row < layout.length; row++) {
    const end = lead + layout.counterStarts[row] * counterSize;
    // A row that repeats another has its counters past the section.
    if (end + counterSize > counters.data.length) continue;
    const timestamp = counters.view.getBigUint64(end - TIMESTAMP_BYTES, header.littleEndian);
    if (timestamp !== 0n && timestamp !== U64_MAX) calls.push({ timestamp, nameHash: layout.nameHashes[row] });
  }
  return calls;
}

export function traceOf(calls: FirstCall[]): TemporalTrace {
  calls.sort((a, b) => compareU64(a.timestamp, b.timestamp) || compareU64(a.nameHash, b.nameHash));
  return { weight: 1n, nameHashes: BigUint64Array.from(calls, (call) => call.nameHash) };
}
