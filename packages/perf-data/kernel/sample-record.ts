// PERF_RECORD_SAMPLE. Which fields it has depends on its event, which one of those fields names.
import { reallocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import {
  BRANCH_HW_INDEX,
  KERNEL_PID,
  RECORD_HEADER_BYTES,
  SAMPLE_ADDR,
  SAMPLE_BEFORE_EVENTS,
  SAMPLE_BRANCH_STACK,
  SAMPLE_CALLCHAIN,
  SAMPLE_CPU,
  SAMPLE_ID,
  SAMPLE_IDENTIFIER,
  SAMPLE_IP,
  SAMPLE_PERIOD,
  SAMPLE_RAW,
  SAMPLE_READ,
  SAMPLE_STREAM_ID,
  SAMPLE_TID,
  SAMPLE_TIME,
  SAMPLE_TOO_SHORT,
} from "../src/constants";
import { ENTRY_BYTES, enqueue } from "./queue";

/** The index of the event that has an id, or -1. */
declare function eventOfId(id: u64): i32;

@unmanaged
class Event {
  period: u64;
  sampleType: u32;
  readFormat: u32;
  branchType: u32;
}

export const BRANCH_BYTES: u32 = 24;
const EVENT_BYTES: u32 = 24;
const READ_TIMES: u32 = 1 | 2;
const READ_ID_AND_LOST: u32 = 4 | 16;
const READ_GROUP: u32 = 8;
const CPU_MODE_MASK: i32 = 7;
const FIRST_GUEST_MODE: i32 = 4;

let events: usize = 0;
let eventCount: u32 = 0;
let recentId: u64 = 0;
let recentEvent: i32 = 0;
let record: usize = 0;
let at: usize = 0;
let end: usize = 0;

export function addEvent(sampleType: u32, readFormat: u32, branchType: u32, period: u64): void {
  if (popcnt(eventCount) <= 1)
    events = reallocate(events, eventCount * EVENT_BYTES, (2 * eventCount + 1) * EVENT_BYTES);
  const event = changetype<Event>(events + EVENT_BYTES * eventCount++);
  event.sampleType = sampleType;
  event.readFormat = readFormat;
  event.branchType = branchType;
  event.period = period;
}

/** Skips some items, and returns the address of the first. */
function take(count: u64, itemBytes: usize): usize {
  const start = at;
  if (count > u64(end - at) || usize(count) * itemBytes > end - at) fail(SAMPLE_TOO_SHORT, record, 0, 0);
  at += usize(count) * itemBytes;
  return start;
}

function word(): u64 {
  return load<u64>(take(1, 8));
}

// perf sees to it that the id is at the same place for all events.
function eventIndex(): i32 {
  if (eventCount === 0) fail(SAMPLE_BEFORE_EVENTS, record, 0, 0);
  const type = changetype<Event>(events).sampleType;
  if (eventCount === 1 || !(type & (SAMPLE_IDENTIFIER | SAMPLE_ID))) return 0;
  if (!(type & SAMPLE_IDENTIFIER)) take(popcnt(type & (SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_ADDR)), 8);
  const id = word();
  at = record + RECORD_HEADER_BYTES;
  if (id !== recentId) recentEvent = eventOfId(id);
  recentId = id;
  return recentEvent;
}

function skipCounterValues(format: u32): void {
  const members = format & READ_GROUP ? word() : 1;
  take(popcnt(format & READ_TIMES), 8);
  take(members, 8 + 8 * popcnt(format & READ_ID_AND_LOST));
}

/** Checks a sample and queues the fields that are used. Returns false if no event has its id. */
export function queueSample(start: usize, byteLength: usize): bool {
  record = start;
  at = start + RECORD_HEADER_BYTES;
  end = start + byteLength;
  const index = eventIndex();
  if (index < 0) return false;
  const event = changetype<Event>(events + EVENT_BYTES * index);
  const type = event.sampleType;
  if (type & SAMPLE_IDENTIFIER) word();
  const ip = type & SAMPLE_IP ? word() : 0;
  const pid = type & SAMPLE_TID ? i32(word()) : KERNEL_PID;
  const time = type & SAMPLE_TIME ? word() : 0;
  take(popcnt(type & (SAMPLE_ADDR | SAMPLE_ID | SAMPLE_STREAM_ID | SAMPLE_CPU)), 8);
  const period = type & SAMPLE_PERIOD ? word() : event.period;
  if (type & SAMPLE_READ) skipCounterValues(event.readFormat);
  const frameCount = type & SAMPLE_CALLCHAIN ? word() : 0;
  const frames = take(frameCount, 8);
  if (type & SAMPLE_RAW) take(load<u32>(take(1, 4)), 1);
  const branchCount = type & SAMPLE_BRANCH_STACK ? word() : 0;
  if (type & SAMPLE_BRANCH_STACK && event.branchType & BRANCH_HW_INDEX) word();
  const branches = take(branchCount, BRANCH_BYTES);

  const frameBytes = usize(frameCount) * 8;
  const entry = enqueue(time, 0, frameBytes + at - branches);
  entry.ip = ip;
  entry.period = period;
  entry.event = index;
  entry.pid = pid;
  entry.frameCount = u16(frameCount);
  entry.branchCount = u16(branchCount);
  entry.isGuest = (load<u16>(start, 4) & CPU_MODE_MASK) >= FIRST_GUEST_MODE;
  if (frameBytes > 0) memory.copy(changetype<usize>(entry) + ENTRY_BYTES, frames, frameBytes);
  if (branchCount > 0) memory.copy(changetype<usize>(entry) + ENTRY_BYTES + frameBytes, branches, at - branches);
  return true;
}
