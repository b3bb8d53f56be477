import { pseudoCountOf } from "../counts.js";
import { type FunctionRecord, functionsOf } from "../function-table.js";
import type { InstrProfile } from "../profile.js";
import { isContextSensitiveHash } from "../summary.js";

/** Which records of a profile are compared. */
export interface CompareOptions {
  /** Takes the context-sensitive records of an IR profile in place of its plain ones. */
  readonly contextSensitive?: boolean;
}

/** The records of one run, plain or context-sensitive. A mark of hot or warm is no count, so it reads as zeros. */
export function* comparableRecords(profile: InstrProfile, options: CompareOptions): Generator<FunctionRecord> {
  const { contextSensitive = false } = options;
  for (const record of functionsOf(profile)) {
    if (profile.flags.ir && isContextSensitiveHash(record.hash) !== contextSensitive) continue;
    yield pseudoCountOf(record.counters) ? { ...record, counters: new BigUint64Array(record.counters.length) } : record;
  }
}

export function sumOf(counters: BigUint64Array): bigint {
  let sum = 0n;
  for (let i = 0; i < counters.length; i++) sum += counters[i];
  return sum;
}
