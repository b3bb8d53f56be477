// Turns records as they are stated into a checked layout.
import { fail } from "@profkit/primitives/kernel/host";
import {
  RECORD_BITMAP_OUTSIDE,
  RECORD_COUNTERS_OUTSIDE,
  RECORD_WITHOUT_COUNTERS,
  RECORDS_CLAIM_TOO_MUCH,
  VALUE_KINDS,
} from "../src/kernel-constants";
import { input } from "./input";
import { newKeyIndex } from "./key-index";
import { Table } from "./table";
import { writeValueBlock } from "./value-block";
import { Arena, newArena, Vector } from "./vector";

// Records may share counters, and sites may have no data, so the file's size alone does not bound what they claim.
const CLAIMS_PER_BYTE: u64 = 16;
const FREE_CLAIMS: u64 = 1 << 18;
const MAX_CLAIMS: u64 = 1 << 30;

/** What is learnt once for all runs of one binary. */
@unmanaged
export class RawLayout {
  table: Table;
  rowsWithSites: Vector;
  /** The value blocks of those rows, little-endian, when their sites saw nothing. */
  emptyBlocks: Vector;
  /** The counters that no record claims. */
  unclaimed: Vector;
  counterSize: usize;
  counterCount: usize;
  /** The bytes before the first counter. Windows' runtime starts one byte into an aligned section, which leaves 7. */
  lead: usize;
  /** How many zeros must follow the counters, for rows that repeat another. */
  spareZeros: usize;
}

export function settleLayout(
  arena: Arena,
  table: Table,
  counterBytes: usize,
  bitmapBytes: usize,
  counterSize: usize,
  timestampSlots: usize,
): RawLayout {
  const layout = changetype<RawLayout>(arena.zeros(offsetof<RawLayout>()));
  layout.table = table;
  layout.rowsWithSites = arena.vector();
  layout.emptyBlocks = arena.vector();
  layout.unclaimed = arena.vector();
  layout.counterSize = counterSize;
  layout.lead = table.length > 0 ? table.counterStarts.get32(0) % counterSize : 0;
  layout.counterCount = (counterBytes - min(layout.lead, counterBytes)) / counterSize;
  let claims: u64 = 0;
  let inSequence: usize = 0;
  for (let row: usize = 0; row < table.length; row++) {
    claims += settleRow(layout, row, bitmapBytes, timestampSlots);
    const follows = table.counterStarts.get32(row) === inSequence + timestampSlots;
    inSequence = follows ? table.counterStarts.get32(row) + table.counterCounts.get32(row) : usize(MAX_CLAIMS) * 3;
  }
  if (claims > min(FREE_CLAIMS + CLAIMS_PER_BYTE * (u64(counterBytes) + bitmapBytes), MAX_CLAIMS)) {
    fail(RECORDS_CLAIM_TOO_MUCH, 0, claims, 0);
  }
  if (inSequence !== layout.counterCount && findUnclaimed(layout, timestampSlots)) dropRepeats(layout);
  if (table.totalSites === 0) return layout;
  for (let row: usize = 0; row < table.length; row++) {
    if (!table.hasSites(row)) continue;
    layout.rowsWithSites.push32(row);
    writeValueBlock(layout.emptyBlocks, table, row, false);
  }
  return layout;
}

/** Checks a row, turns its offset into an index, and returns how many counters, bitmap bytes and sites it claims. */
function settleRow(layout: RawLayout, row: usize, bitmapBytes: usize, timestampSlots: usize): u64 {
  const table = layout.table;
  const offset = table.counterStarts.get32(row);
  const count = table.counterCounts.get32(row);
  const start = offset >> ctz(layout.counterSize);
  const bitmapLength = u64(table.bitmapLengths.get32(row));
  if (count <= timestampSlots) fail(RECORD_WITHOUT_COUNTERS, row, count, 0);
  if ((offset & (layout.counterSize - 1)) !== layout.lead || u64(start) + count > u64(layout.counterCount)) {
    fail(RECORD_COUNTERS_OUTSIDE, row, offset, u64(count) * layout.counterSize);
  }
  if (bitmapLength > 0 && bitmapLength + table.bitmapStarts.get32(row) > u64(bitmapBytes)) {
    fail(RECORD_BITMAP_OUTSIDE, row, 0, 0);
  }
  table.counterStarts.set32(row, start + timestampSlots);
  table.counterCounts.set32(row, count - timestampSlots);
  return bitmapLength + count + (table.firstSite(row, VALUE_KINDS) - table.firstSite(row, 0));
}

/** Returns whether some counter is claimed twice. */
function findUnclaimed(layout: RawLayout, timestampSlots: usize): bool {
  const table = layout.table;
  const scratch = newArena();
  const claimed = scratch.zeros(layout.counterCount);
  let twice: u8 = 0;
  for (let row: usize = 0; row < table.length; row++) {
    const start = claimed + table.counterStarts.get32(row);
    for (let at = start - timestampSlots, end = start + table.counterCounts.get32(row); at < end; at++) {
      twice |= load<u8>(at);
      store<u8>(at, 1);
    }
  }
  for (let counter: usize = 0; counter < layout.counterCount; counter++) {
    if (load<u8>(claimed + counter) === 0) layout.unclaimed.push32(counter);
  }
  scratch.free();
  return twice !== 0;
}

// A linker can keep a record of an inline function for each object, and one set of counters for them all. A repeat
// with value sites has a value block of its own, so it stays, with zeros for counters.
function dropRepeats(layout: RawLayout): void {
  const table = layout.table;
  const scratch = newArena();
  const functions = newKeyIndex(scratch);
  const places = newKeyIndex(scratch);
  let kept: usize = 0;
  for (let row: usize = 0; row < table.length; row++) {
    const count = table.counterCounts.get32(row);
    const known = places.length;
    const id = functions.add(table.nameHashes.get64(row), table.hashes.get64(row));
    if (places.add(id, (u64(count) << 32) | table.counterStarts.get32(row)) < known) {
      if (!table.hasSites(row)) continue;
      table.counterStarts.set32(row, layout.counterCount);
      layout.spareZeros = max(layout.spareZeros, count);
    }
    moveRow(table, row, kept++);
  }
  table.nameSpans.byteLength = table.nameHashes.byteLength = table.hashes.byteLength = 8 * kept;
  table.counterStarts.byteLength = table.counterCounts.byteLength = 4 * kept;
  table.bitmapStarts.byteLength = table.bitmapLengths.byteLength = 4 * kept;
  table.siteStarts.byteLength = 4 * (kept * VALUE_KINDS + 1);
  scratch.free();
}

function moveRow(table: Table, from: usize, to: usize): void {
  table.nameSpans.set64(to, table.nameSpans.get64(from));
  table.nameHashes.set64(to, table.nameHashes.get64(from));
  table.hashes.set64(to, table.hashes.get64(from));
  table.counterStarts.set32(to, table.counterStarts.get32(from));
  table.counterCounts.set32(to, table.counterCounts.get32(from));
  table.bitmapStarts.set32(to, table.bitmapStarts.get32(from));
  table.bitmapLengths.set32(to, table.bitmapLengths.get32(from));
  for (let kind: usize = 1; kind <= usize(VALUE_KINDS); kind++) {
    table.siteStarts.set32(to * VALUE_KINDS + kind, table.firstSite(from, kind));
  }
}

/** Gives a run its counters, as 64-bit counts, and its bitmaps. Returns the counts ORed, which bounds the largest. */
export function readCounters(run: Table, layout: RawLayout, section: usize, bitmaps: usize, bitmapBytes: usize): u64 {
  const counters = run.counters;
  const count = layout.counterCount;
  const first = section + layout.lead;
  run.bitmaps.borrow(bitmaps, bitmapBytes);
  if (layout.counterSize === 1) {
    // A one-byte counter starts at 0xff, and is cleared when its block is reached.
    counters.extend(8 * u64(count));
    for (let i: usize = 0; i < count; i++) counters.set64(i, u64(load<u8>(first + i) === 0));
  } else if (input.swapped) {
    counters.extend(8 * u64(count));
    for (let i: usize = 0; i < count; i++) counters.set64(i, bswap(load<u64>(first + 8 * i)));
  } else if (first % 8 !== 0) {
    counters.append(first, 8 * count);
  } else {
    counters.borrow(first, 8 * count);
  }
  if (layout.spareZeros > 0) counters.zeros(8 * u64(layout.spareZeros));
  return joinBits(counters.data, count);
}

function joinBits(counters: usize, count: usize): u64 {
  let bits = i64x2.splat(0);
  let at = counters;
  const end = counters + 8 * count;
  for (; end - at >= 32; at += 32) bits = v128.or(bits, v128.or(v128.load(at), v128.load(at, 16)));
  for (; at < end; at += 8) bits = v128.or(bits, v128.load64_zero(at));
  return i64x2.extract_lane(bits, 0) | i64x2.extract_lane(bits, 1);
}

/** How many of a run's counters counted something that belongs to no record. */
export function countOrphans(run: Table, layout: RawLayout): usize {
  let orphans: usize = 0;
  for (let i: usize = 0; i < layout.unclaimed.length32; i++) {
    if (run.counters.get64(layout.unclaimed.get32(i)) !== 0) orphans++;
  }
  return orphans;
}

/** Whether some function's hash has more than 60 bits. */
export function hasLongHash(table: Table): bool {
  return joinBits(table.hashes.data, table.length) >> 60 !== 0;
}

export function leadOf(layout: RawLayout): usize {
  return layout.lead;
}

export function declaresSites(layout: RawLayout): bool {
  return layout.rowsWithSites.byteLength > 0;
}
