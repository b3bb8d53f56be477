// Adds up a profile with no contexts, by probes. Give it the tree, the probes, what ran and the calls, in that order.
import { sortRows } from "@profkit/llvm-support/kernel/sort";
import { allocate, allocateDirty } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { inSteps } from "@profkit/primitives/kernel/steps";
import { ENTRY_INDEX, SITE_LINE_BITS } from "../src/binary/site-layout";
import { ROOT_COPY } from "../src/generate/copy-layout";
import { copies, copyAt, copyCount, copyOf } from "./copies";

export { setTree } from "./copies";

/** src/generate/copy-layout.ts, in its order. */
@unmanaged
class Location {
  line: u32;
  discriminator: u32;
  count: u64;
}

/** A count of a probe, or of the calls from one. */
@unmanaged
class Mark {
  /** The copy, and below it the line. */
  place: u64;
  discriminator: u32;
  /** For a call, its number plus 1. */
  call: u32;
  count: u64;
}

const MAX_EXACT: u64 = (u64(1) << 53) - 1;

let offsets: usize = 0;
let nodes: usize = 0;
let sites: usize = 0;
let probeCount: u32 = 0;
/** By probe: by how much the count, and the number of listed spans, differ from those of the one before. */
let countSteps: usize = 0;
let listedSteps: usize = 0;
let count: u64 = 0;
let listed: i32 = 0;
let marks: usize = 0;
let markCount: u32 = 0;
let order: usize = 0;
let locations: usize = 0;
let locationCount: u32 = 0;
let callLocations: usize = 0;
let callsHere: u64 = 0;
let totalsFromCounts = false;

/** The probes lie by rising offset. A site is an `f64`. */
export function setProbes(offset: usize, node: usize, site: usize, length: u32, callCount: u32): void {
  offsets = offset;
  nodes = node;
  sites = site;
  probeCount = length;
  countSteps = allocate(8 * (u64(length) + 1));
  listedSteps = allocate(4 * (u64(length) + 1));
  marks = allocateDirty(offsetof<Mark>() * (u64(length) + callCount));
  callLocations = allocateDirty(4 * u64(callCount));
  markCount = locationCount = 0;
  count = listed = 0;
}

/** Counts the probes from one offset up to and with another. */
export function addRanges(starts: usize, lasts: usize, counts: usize, length: u32): void {
  let total: u64 = 0;
  for (let range: u32 = 0; range < length; range++) {
    const times = exact(u64(load<f64>(counts + 8 * range)));
    const first = countSteps + 8 * firstFrom(load<i32>(starts + 4 * range));
    const after = countSteps + 8 * firstFrom(load<i32>(lasts + 4 * range) + 1);
    store<u64>(first, load<u64>(first) + times);
    store<u64>(after, load<u64>(after) - times);
    // If all counts together fit in 64 bits, no probe's sum can wrap around.
    total += times;
    if (total < times) fail(0, 0, 0, 0);
  }
}

/** Gives each probe of a span a count, even if that is 0. */
export function listSpan(start: i32, end: i32): void {
  const first = listedSteps + 4 * firstFrom(start);
  const after = listedSteps + 4 * firstFrom(end);
  store<i32>(first, load<i32>(first) + 1);
  store<i32>(after, load<i32>(after) - 1);
}

export function markProbes(): void {
  inSteps(probeCount, (first: u32, end: u32): void => {
    for (let row = first; row < end; row++) {
      count += load<u64>(countSteps + 8 * row);
      listed += load<i32>(listedSteps + 4 * row);
      if (listed > 0 || count > 0) addMark(row, 0, exact(count));
    }
  });
}

export function markCall(call: u32, row: u32, times: f64): void {
  addMark(row, call + 1, exact(u64(times)));
}

/** Makes each copy's locations and totals. Returns the copies' numbers by parent, and then by call. */
export function settle(fromCounts: bool): usize {
  totalsFromCounts = fromCounts;
  locations = allocateDirty(offsetof<Location>() * u64(markCount));
  order = sorted(markCount, (mark: usize, depth: usize): u64 => {
    return depth === 0 ? markAt(mark).place : (u64(markAt(mark).discriminator) << 32) | mark;
  });
  inSteps(markCount, (first: u32, end: u32): void => {
    for (let rank = first; rank < end; rank++) countMark(markAt(load<u32>(order + 4 * rank)));
  });
  for (let copy = copyCount - 1; copy > u32(ROOT_COPY); copy--) {
    const parent = copyAt(copy).parent;
    if (parent !== ROOT_COPY) copyAt(parent).total = exact(copyAt(parent).total + copyAt(copy).total);
  }
  return sortChildren();
}

export function addressOfCopies(): usize {
  return copies;
}

export function addressOfLocations(): usize {
  return locations;
}

export function locationOfCall(call: u32): u32 {
  return load<u32>(callLocations + 4 * call);
}

function firstFrom(offset: i32): u32 {
  let low: u32 = 0;
  for (let high = probeCount; low < high; ) {
    const middle = (low + high) >> 1;
    if (load<i32>(offsets + 4 * middle) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function addMark(row: u32, call: u32, times: u64): void {
  const site = u64(load<f64>(sites + 8 * row));
  const mark = markAt(markCount++);
  mark.place = (u64(copyOf(load<u32>(nodes + 4 * row))) << 32) | (site & ((1 << SITE_LINE_BITS) - 1));
  mark.discriminator = call > 0 ? 0 : u32(site >> SITE_LINE_BITS);
  mark.call = call;
  mark.count = times;
}

/** The marks of one location come together, its probes before its calls. */
function countMark(mark: Mark): void {
  const copy = copyAt(u32(mark.place >> 32));
  let location = locationAt(locationCount - 1);
  if (copy.locationCount === 0 || location.line !== u32(mark.place) || location.discriminator !== mark.discriminator) {
    if (copy.locationCount++ === 0) copy.firstLocation = locationCount;
    location = locationAt(locationCount++);
    location.line = u32(mark.place);
    location.discriminator = mark.discriminator;
    location.count = callsHere = 0;
  }
  if (mark.call === 0) {
    location.count = exact(location.count + mark.count);
    copy.total = exact(copy.total + mark.count);
    if (location.line === ENTRY_INDEX) copy.head += mark.count;
    return;
  }
  store<u32>(callLocations + 4 * (mark.call - 1), locationCount - 1);
  callsHere = exact(callsHere + mark.count);
  // A record of n branches has only n - 1 ranges, so a call can be seen more often than its block.
  if (copy.parent !== ROOT_COPY || callsHere <= location.count) return;
  if (totalsFromCounts) copy.total = exact(copy.total + callsHere - location.count);
  location.count = callsHere;
}

function sortChildren(): usize {
  const children = sorted(copyCount, (row: usize, depth: usize): u64 => {
    const copy = copyAt(u32(row));
    return depth === 0 ? (u64(copy.parent) << 32) | copy.callIndex : u64(row);
  });
  // The root comes first, and is not its own child.
  for (let rank: u32 = 1; rank < copyCount; rank++) {
    const parent = copyAt(copyAt(load<u32>(children + 4 * rank)).parent);
    if (parent.childCount++ === 0) parent.firstChild = rank;
  }
  return children;
}

function sorted(length: u32, wordOf: (row: usize, depth: usize) => u64): usize {
  const rows = allocateDirty(4 * u64(length));
  for (let row: u32 = 0; row < length; row++) store<u32>(rows + 4 * row, row);
  sortRows(rows, allocateDirty(8 * u64(length)), length, wordOf);
  return rows;
}

function exact(value: u64): u64 {
  if (value > MAX_EXACT) fail(0, 0, 0, 0);
  return value;
}

function markAt(mark: usize): Mark {
  return changetype<Mark>(marks + mark * offsetof<Mark>());
}

function locationAt(location: u32): Location {
  return changetype<Location>(locations + location * offsetof<Location>());
}
