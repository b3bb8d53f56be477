// Flattens nested regions into segments: the places where the count changes.
import { BRANCH, GAP, REGION_BYTES, SKIPPED } from "@profkit/coverage-mapping/src/constants";
import { JOINS_COUNTS_BY_OR, SEGMENT_BYTES } from "../src/constants";
import { HAS_COUNT, IS_GAP, IS_REGION_ENTRY } from "../src/flags";
import { List } from "./list";
import { sortAddresses } from "./sort";
import { follows, partAt, regionAt } from "./store";

@unmanaged
export class Segment {
  place: u64;
  count: u64;
  flags: u32;
}

/** All the regions that cover one range. */
@unmanaged
class Range {
  start: u64;
  end: u64;
  count: u64;
  kind: u32;
}

const RANGE_BYTES: usize = 32;
const AFTER_ALL: u64 = u64.MAX_VALUE;

export const segments = changetype<List>(memory.data(offsetof<List>(), 4));
const chosen = changetype<List>(memory.data(offsetof<List>(), 4));
const ranges = changetype<List>(memory.data(offsetof<List>(), 4));
/** The ranges that have started and not ended, outermost first. */
const open = changetype<List>(memory.data(offsetof<List>(), 4));
const closing = changetype<List>(memory.data(offsetof<List>(), 4));

export function segmentAt(address: usize): Segment {
  return changetype<Segment>(address);
}

export function pushSegment(into: List, place: u64, count: u64, flags: u32): void {
  const segment = segmentAt(into.push(SEGMENT_BYTES));
  segment.place = place;
  segment.count = count;
  segment.flags = flags;
}

/** Adds a part's regions to those that the next `flatten` takes. */
export function choosePart(part: usize): void {
  const end = partAt(part).regionsEnd;
  for (let region = partAt(part).regions; region < end; region += REGION_BYTES) {
    if (regionAt(region).kind < u8(BRANCH)) chosen.pushAddress(region);
  }
}

/** Fills `segments` from the chosen regions. */
export function flatten(): void {
  sortAddresses(chosen.data, chosen.end, isOuter);
  sumEqualRanges();
  chosen.clear();
  segments.clear();
  for (let range = ranges.data; range < ranges.end; range += RANGE_BYTES) enter(range);
  closeUntil(AFTER_ALL);
}

function isOuter(a: usize, b: usize): bool {
  const left = regionAt(a);
  const right = regionAt(b);
  if (left.start !== right.start) return left.start < right.start;
  return left.end !== right.end ? left.end > right.end : left.kind < right.kind;
}

function rangeAt(address: usize): Range {
  return changetype<Range>(address);
}

// Only regions of the first kind add up. A macro that is just another macro has both a code region and an expansion.
function sumEqualRanges(): void {
  ranges.clear();
  let range = rangeAt(0);
  for (let at = chosen.data; at < chosen.end; at += 4) {
    const region = regionAt(load<usize>(at));
    if (at === chosen.data || region.start !== range.start || region.end !== range.end) {
      range = rangeAt(ranges.push(RANGE_BYTES));
      range.start = region.start;
      range.end = region.end;
      range.count = region.count;
      range.kind = region.kind;
    } else if (region.kind === range.kind) {
      range.count = follows(JOINS_COUNTS_BY_OR) ? u64((range.count | region.count) !== 0) : range.count + region.count;
    }
  }
}

function enter(address: usize): void {
  const range = rangeAt(address);
  closeUntil(range.start);
  const isLast = address + RANGE_BYTES === ranges.end;
  const entry = range.kind === GAP ? 0 : IS_REGION_ENTRY;
  if (range.start !== range.end) {
    if (isLast || rangeAt(address + RANGE_BYTES).start !== range.start) switchTo(range, range.start, entry);
    open.pushAddress(address);
  } else if (isLast || range.kind === SKIPPED) {
    pushSegment(segments, range.start, 0, entry);
    if (open.end > open.data) switchTo(innermost(), range.start, 0);
  } else {
    switchTo(open.end > open.data ? innermost() : range, range.start, entry);
  }
}

function innermost(): Range {
  return rangeAt(load<usize>(open.end - 4));
}

/** Ends the open ranges that end at or before a place. */
function closeUntil(place: u64): void {
  closing.clear();
  let kept = open.data;
  for (let at = open.data; at < open.end; at += 4) {
    if (endAt(at) <= place) {
      closing.pushAddress(load<usize>(at));
    } else {
      store<usize>(kept, load<usize>(at));
      kept += 4;
    }
  }
  if (kept === open.end) return;
  open.end = kept;
  sortAddresses(closing.data, closing.end, endsFirst);
  for (let at = closing.data; at < closing.end && endAt(at) !== place; ) {
    const end = endAt(at);
    at = lastEndingWith(at) + 4;
    if (at < closing.end) switchTo(rangeAt(load<usize>(lastEndingWith(at))), end, 0);
    else if (open.end > open.data) switchTo(innermost(), end, 0);
    else pushSegment(segments, end, 0, 0);
  }
}

function endAt(slot: usize): u64 {
  return rangeAt(load<usize>(slot)).end;
}

function endsFirst(a: usize, b: usize): bool {
  return rangeAt(a).end < rangeAt(b).end;
}

function lastEndingWith(slot: usize): usize {
  let last = slot;
  while (last + 4 < closing.end && endAt(last + 4) === endAt(slot)) last += 4;
  return last;
}

/** Starts a segment with a range's count, unless it would only repeat the one before. */
function switchTo(range: Range, place: u64, entry: u32): void {
  const counted = range.kind === SKIPPED ? 0 : HAS_COUNT;
  if (entry === 0 && segments.end > segments.data) {
    const last = segmentAt(segments.end - SEGMENT_BYTES);
    if ((last.flags & ~IS_GAP) === counted && last.count === range.count) return;
  }
  pushSegment(segments, place, range.count, entry | counted | (range.kind === GAP ? IS_GAP : 0));
}
