// perf writes each processor's records in turn, so they wait here until they can be put in order of time.
import { allocateDirty, reallocate } from "@profkit/primitives/kernel/heap";

/** A sample, followed by its call chain and its branch records as the file has them, or a change of some process. */
@unmanaged
export class Entry {
  time: u64;
  ip: u64;
  period: u64;
  byteLength: u32;
  /** The number that the host gave to a change, or 0 for a sample. */
  change: u32;
  event: u32;
  pid: i32;
  frameCount: u16;
  branchCount: u16;
  isGuest: bool;
}

export const ENTRY_BYTES: u32 = 48;

let entries: usize = 0;
let capacity: usize = 0;
let used: usize = 0;
let count: u32 = 0;
let newest: u64 = 0;
let order: usize = 0;
let orderCapacity: u32 = 0;

export function queuedBytes(): usize {
  return used;
}

export function newestTime(): u64 {
  return newest;
}

export function enqueue(time: u64, change: u32, moreBytes: usize): Entry {
  const byteLength = moreBytes + ENTRY_BYTES;
  if (used + byteLength > capacity) {
    capacity = 2 * (used + byteLength);
    entries = reallocate(entries, used, capacity);
  }
  const entry = changetype<Entry>(entries + used);
  entry.time = time;
  entry.change = change;
  entry.byteLength = u32(byteLength);
  used += byteLength;
  count++;
  newest = max(newest, time);
  return entry;
}

/** Hands over the entries up to a time, oldest first and otherwise in the file's order, and keeps the others. */
export function dequeue(limit: u64, take: (entry: Entry) => void): void {
  if (count > orderCapacity) {
    orderCapacity = 2 * count;
    order = allocateDirty(8 * u64(orderCapacity));
  }
  let ready: u32 = 0;
  for (let at = entries; at < entries + used; at += changetype<Entry>(at).byteLength) {
    if (changetype<Entry>(at).time <= limit) store<usize>(order + 4 * ready++, at);
  }
  if (ready === 0) return;
  sortByTime(order, order + 4 * ready, order + 4 * orderCapacity);
  for (let i: u32 = 0; i < ready; i++) take(load<Entry>(order + 4 * i));
  count -= ready;
  keepAfter(limit);
}

function keepAfter(limit: u64): void {
  const end = entries + used;
  used = 0;
  for (let at = entries; at < end; ) {
    const byteLength = changetype<Entry>(at).byteLength;
    if (changetype<Entry>(at).time > limit) {
      memory.copy(entries + used, at, byteLength);
      used += byteLength;
    }
    at += byteLength;
  }
}

function timeAt(slot: usize): u64 {
  return load<Entry>(slot).time;
}

/** A merge sort of entries' addresses. It skips halves that are in order, as one processor's records are. */
function sortByTime(start: usize, end: usize, spare: usize): void {
  if (end - start <= 4) return;
  const middle = start + (((end - start) >> 3) << 2);
  sortByTime(start, middle, spare);
  sortByTime(middle, end, spare);
  if (timeAt(middle - 4) <= timeAt(middle)) return;
  memory.copy(spare, start, middle - start);
  let right = middle;
  for (let left = spare, to = start; to < right; to += 4) {
    const takesRight = right < end && timeAt(right) < timeAt(left);
    store<usize>(to, load<usize>(takesRight ? right : left));
    if (takesRight) right += 4;
    else left += 4;
  }
}
