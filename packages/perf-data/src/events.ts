import type { Cursor } from "@profkit/primitives";
import {
  RECORD_HEADER_BYTES,
  SAMPLE_BRANCH_STACK,
  SAMPLE_CALLCHAIN,
  SAMPLE_CPU,
  SAMPLE_ID,
  SAMPLE_IDENTIFIER,
  SAMPLE_STREAM_ID,
  SAMPLE_TIME,
} from "./constants.js";
import type { PerfEvent } from "./model.js";

/** The fields of a `perf_event_attr` that decide how records are laid out. */
export interface EventAttributes {
  readonly type: number;
  readonly config: bigint;
  readonly period: bigint;
  readonly sampleType: number;
  readonly readFormat: number;
  /** Whether the records that are not samples end with a sample's time and id. */
  readonly sampleIdAll: boolean;
  readonly branchType: number;
}

export type OpenEvent = { -readonly [Key in keyof PerfEvent]: PerfEvent[Key] };

const SAMPLE_ID_ALL = 1 << 18;
const BRANCH_TYPE_OFFSET = 72;
const BRANCH_FILTERS =
  "user kernel hv any any_call any_return ind_call abort_tx in_tx no_tx cond call_stack ind_jump call".split(" ");
/** By type and config, for a file whose own names are missing or come last. */
const COMMON_NAMES = [
  ["cycles", "instructions", "cache-references", "cache-misses", "branches", "branch-misses"],
  ["cpu-clock", "task-clock", "page-faults", "context-switches"],
];
const MAX_EVENTS = 2 ** 16;
const MAX_IDS = 2 ** 23;

/** Reads a whole `perf_event_attr`, whose size grows with the kernel's version. */
export function readAttributes(cursor: Cursor): EventAttributes {
  const type = cursor.u32();
  const [, config, period] = [cursor.u32(), cursor.u64(), cursor.u64()];
  const lowHalf = (): number => Number(cursor.u64() & 0xffff_ffffn);
  const [sampleType, readFormat, flags] = [lowHalf(), lowHalf(), lowHalf()];
  const hasBranchType = cursor.data.length > BRANCH_TYPE_OFFSET;
  const branchType = hasBranchType ? cursor.seek(BRANCH_TYPE_OFFSET).u32() : 0;
  return { type, config, period, sampleType, readFormat, sampleIdAll: (flags & SAMPLE_ID_ALL) !== 0, branchType };
}

/** A recording's events, and the ids by which its records name them: one for each processor or thread. */
export class EventTable {
  readonly events: OpenEvent[] = [];
  readonly attributes: EventAttributes[] = [];
  private readonly byId = new Map<bigint, number>();

  add(attributes: EventAttributes, ids: Cursor): void {
    if (this.events.length === MAX_EVENTS || this.byId.size + ids.remaining / 8 > MAX_IDS) {
      throw ids.error("limit", `there are more than ${MAX_EVENTS} events or ${MAX_IDS} ids of events`);
    }
    while (!ids.atEnd) this.byId.set(ids.u64(), this.events.length);
    const { type, config, sampleType, branchType } = attributes;
    const hasBranches = (sampleType & SAMPLE_BRANCH_STACK) !== 0;
    this.attributes.push(attributes);
    this.events.push({
      name: COMMON_NAMES[type]?.[Number(config)] ?? `type=${type},config=0x${config.toString(16)}`,
      hasCallChains: (sampleType & SAMPLE_CALLCHAIN) !== 0,
      hasBranches,
      branchFilter: BRANCH_FILTERS.filter((_, bit) => hasBranches && (branchType >> bit) & 1),
      samples: 0,
    });
  }

  /** -1 if no event has the id. The records that perf makes up, of what ran before it began, have id 0. */
  indexOf(id: bigint): number {
    return id === 0n ? 0 : (this.byId.get(id) ?? -1);
  }

  /** Whether the records can be put in order. */
  get hasTimes(): boolean {
    const [first] = this.attributes;
    return first?.sampleIdAll === true && (first.sampleType & SAMPLE_TIME) !== 0;
  }

  /** The time at the end of a record that is not a sample, or 0. */
  timeOf(record: Cursor): bigint {
    if (!this.hasTimes) return 0n;
    const fromEnd = (words: number): bigint => {
      const at = record.data.length - 8 * words;
      if (at < RECORD_HEADER_BYTES) throw record.error("malformed", "a record is too short to hold its time");
      return record.view.getBigUint64(at, true);
    };
    const [first] = this.attributes;
    // Events with different fields always have an identifier, which comes last.
    const { sampleType } = (first.sampleType & SAMPLE_IDENTIFIER && this.attributes[this.indexOf(fromEnd(1))]) || first;
    const after = [SAMPLE_ID, SAMPLE_STREAM_ID, SAMPLE_CPU, SAMPLE_IDENTIFIER].filter((field) => sampleType & field);
    return sampleType & SAMPLE_TIME ? fromEnd(after.length + 1) : 0n;
  }
}
