// Reads the samples among perf's records. The host reads the other records, which are few.
import { fail } from "@profkit/primitives/kernel/host";
import {
  RECORD_ATTR,
  RECORD_CALLCHAIN_DEFERRED,
  RECORD_COMM,
  RECORD_FORK,
  RECORD_HEADER_BYTES,
  RECORD_LOST,
  RECORD_LOST_SAMPLES,
  RECORD_MMAP,
  RECORD_MMAP2,
  RECORD_SAMPLE,
  RECORD_TOO_SMALL,
} from "../src/constants";
import { addSample, leaveProcess } from "./batch";
import { dequeue, Entry, enqueue } from "./queue";
import { queueSample } from "./sample-record";

export { copySpace, freeSpace, mapRegion } from "./address-space";
export { allocateColumns, endBatch } from "./batch";
export { newestTime, queuedBytes } from "./queue";
export { addEvent } from "./sample-record";

declare function applyChange(change: u32): void;

const HOST_RECORDS: u64 =
  (1 << RECORD_MMAP) |
  (1 << RECORD_LOST) |
  (1 << RECORD_COMM) |
  (1 << RECORD_FORK) |
  (1 << RECORD_MMAP2) |
  (1 << RECORD_LOST_SAMPLES) |
  (1 << RECORD_CALLCHAIN_DEFERRED);

let unknownSamples: f64 = 0;

/** How many samples had an id that no event has. */
export function samplesOfNoEvent(): f64 {
  return unknownSamples;
}

/** Queues samples up to the first record that is the host's to read or is not all there, and returns its address. */
export function scan(start: usize, end: usize): usize {
  let at = start;
  while (end - at >= usize(RECORD_HEADER_BYTES)) {
    const type = load<u32>(at);
    const byteLength = usize(load<u16>(at, 6));
    if (byteLength < usize(RECORD_HEADER_BYTES)) fail(RECORD_TOO_SMALL, at, byteLength, 0);
    if (byteLength > end - at || type >= u32(RECORD_ATTR) || (HOST_RECORDS >> type) & 1) break;
    if (type === RECORD_SAMPLE && !queueSample(at, byteLength)) unknownSamples++;
    at += byteLength;
  }
  return at;
}

/** `applyChange` is called with this number, which is not 0, when its time has come. */
export function queueChange(time: u64, change: u32): void {
  enqueue(time, change, 0);
}

function take(entry: Entry): void {
  if (entry.change === 0) {
    addSample(entry);
  } else {
    applyChange(entry.change);
    leaveProcess();
  }
}

export function deliverUpTo(time: u64): void {
  dequeue(time, take);
}
