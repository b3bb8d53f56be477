// The counts of whole lines, from segments.
import { MAPS_ANY_ENTRY, RUN_BYTES, SEGMENT_BYTES } from "../src/constants";
import { HAS_COUNT, HAS_SEVERAL_REGIONS, IS_GAP, IS_PARTLY_RUN, IS_REGION_ENTRY } from "../src/flags";
import { skipExcludedLines } from "./exclusions";
import { List } from "./list";
import { choosePart, flatten, segmentAt } from "./segments";
import { fileAt, follows, lineOf, partAt } from "./store";

/** Lines in a row with one count. */
@unmanaged
export class Run {
  count: u64;
  first: u32;
  last: u32;
  flags: u32;
}

const COUNTED_ENTRY: u32 = HAS_COUNT | IS_REGION_ENTRY;

export const runs = changetype<List>(memory.data(offsetof<List>(), 4));

export function runAt(address: usize): Run {
  return changetype<Run>(address);
}

/** Fills `segments` with the sum of all that lies in a file. */
export function segmentFile(file: usize): void {
  for (let part = fileAt(file).firstPart; part !== 0; part = partAt(part).nextInFile) choosePart(part);
  flatten();
  skipExcludedLines(file);
}

export function segmentPart(part: usize): void {
  choosePart(part);
  flatten();
  skipExcludedLines(partAt(part).file);
}

/** Fills `runs` from the segments between two addresses. */
export function countLines(start: usize, stop: usize): void {
  runs.clear();
  for (let first = start; first < stop; ) {
    const line = lineOf(segmentAt(first).place);
    let end = first;
    while (end < stop && lineOf(segmentAt(end).place) === line) end += SEGMENT_BYTES;
    if (line > 0) countLine(line, first, end, first > start);
    const last = segmentAt(end - SEGMENT_BYTES);
    if (end < stop && last.flags & HAS_COUNT && lineOf(segmentAt(end).place) > line + 1) {
      pushRun(line + 1, lineOf(segmentAt(end).place) - 1, last.count, 0);
    }
    first = end;
  }
}

/** A line has the largest count among the regions that start on it and the segment that reaches it from above. */
function countLine(line: u32, first: usize, end: usize, hasEarlier: bool): void {
  const isWrapped = hasEarlier && (segmentAt(first - SEGMENT_BYTES).flags & HAS_COUNT) !== 0;
  let count: u64 = isWrapped ? segmentAt(first - SEGMENT_BYTES).count : 0;
  let entries: u32 = 0;
  let hasUnrunEntry = false;
  for (let at = first; at < end; at += SEGMENT_BYTES) {
    const segment = segmentAt(at);
    if (segment.flags !== COUNTED_ENTRY) continue;
    entries++;
    count = max(count, segment.count);
    if (segment.count === 0) hasUnrunEntry = true;
  }
  const startsSkipped = (segmentAt(first).flags & ~IS_GAP) === IS_REGION_ENTRY;
  const isMapped = (!startsSkipped && (isWrapped || entries > 0)) || (follows(MAPS_ANY_ENTRY) && hasEntry(first, end));
  if (!isMapped) return;
  pushRun(
    line,
    line,
    count,
    (entries > 1 ? HAS_SEVERAL_REGIONS : 0) | (count > 0 && hasUnrunEntry ? IS_PARTLY_RUN : 0),
  );
}

function hasEntry(first: usize, end: usize): bool {
  for (let at = first; at < end; at += SEGMENT_BYTES) {
    if ((segmentAt(at).flags & COUNTED_ENTRY) === COUNTED_ENTRY) return true;
  }
  return false;
}

function pushRun(first: u32, last: u32, count: u64, flags: u32): void {
  const run = runAt(runs.push(RUN_BYTES));
  run.first = first;
  run.last = last;
  run.count = count;
  run.flags = flags;
}
