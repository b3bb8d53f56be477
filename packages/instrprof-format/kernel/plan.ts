// Matches a table's rows with the functions of the totals, and adds those that are new.
import { BITMAP_MISMATCH, COUNTER_MISMATCH, SITE_MISMATCH, VALUE_KINDS } from "../src/kernel-constants";
import { ABSENT } from "./key-index";
import { Table } from "./table";
import { Plan, Totals } from "./totals";
import { Arena, Vector } from "./vector";

export function makePlan(arena: Arena, totals: Totals, table: Table, skipBitmaps: bool): Plan {
  const plan = changetype<Plan>(arena.zeros(offsetof<Plan>()));
  plan.counters = arena.vector();
  plan.bitmaps = arena.vector();
  plan.sites = arena.vector();
  plan.mismatches = arena.vector();
  if (totals.index.length === 0) reserveFor(totals, table);
  for (let row: usize = 0, seen: usize = 0; row < table.length; ) {
    if (row >= seen) seen = totals.index.lookAhead(table.nameHashes.data, table.hashes.data, row, table.length);
    planRow(plan, totals, table, row++, skipBitmaps);
    if (row >= seen) row += planFollowingRows(plan, totals, table, row);
  }
  return plan;
}

/**
 * Binaries share objects, whose functions lie in the same order in each. This plans the rows from `first` on as one run
 * while they are the totals' next functions and have only plain counters. Returns how many it took.
 */
function planFollowingRows(plan: Plan, totals: Totals, table: Table, first: usize): usize {
  const sums = totals.table;
  const firstId = totals.index.expected;
  const most = min(table.length - first, sums.length - firstId);
  if (most === 0) return 0;
  const source = table.counterStarts.get32(first);
  // The totals' counters lie in the order of their rows, with no gap.
  const target = sums.counterStarts.get32(firstId);
  let counters: usize = 0;
  let row = first;
  for (let id = firstId; row - first < most; row++, id++) {
    const count = table.counterCounts.get32(row);
    if (table.nameHashes.get64(row) !== sums.nameHashes.get64(id) || table.hashes.get64(row) !== sums.hashes.get64(id))
      break;
    if (count !== sums.counterCounts.get32(id) || table.counterStarts.get32(row) !== source + counters) break;
    if (table.bitmapLengths.get32(row) > 0 || table.hasSites(row)) break;
    if (isPseudo(totals, table.countersAt(row)) || isPseudo(totals, sums.countersAt(id))) break;
    counters += count;
  }
  if (row > first) addRun(plan.counters, source, target, counters);
  totals.index.expected += row - first;
  return row - first;
}

/** Whether adding the table would give no mismatch, and no counter is near enough to the limit to overflow. */
export function tableFits(totals: Totals, table: Table): bool {
  for (let row: usize = 0; row < table.length; row++) {
    const id = totals.index.find(table.nameHashes.get64(row), table.hashes.get64(row));
    if (id === ABSENT) continue;
    if (!countersFit(totals, id, table, row) || !bitmapFits(totals, id, table, row)) return false;
    if (!sitesFit(totals, id, table, row)) return false;
  }
  return areSmall(table.counters) && areSmall(totals.table.counters);
}

function areSmall(counters: Vector): bool {
  let bits: u64 = 0;
  for (let i: usize = 0; i < counters.length64; i++) bits |= counters.get64(i);
  return bits >> 62 === 0;
}

function reserveFor(totals: Totals, table: Table): void {
  const sums = totals.table;
  const count = u64(table.length);
  totals.index.reserve(table.length);
  if (table.totalSites > 0) {
    totals.firstSites.reserve(4 * count * VALUE_KINDS);
    totals.siteCounts.reserve(4 * count * VALUE_KINDS);
  }
  if (table.nameBytes !== sums.nameBytes) sums.nameBytes.reserve(u64(table.nameBytes.byteLength) + 16);
  sums.nameSpans.reserve(8 * count);
  sums.counterStarts.reserve(4 * count);
  sums.counterCounts.reserve(4 * count);
  sums.bitmapStarts.reserve(4 * count);
  sums.bitmapLengths.reserve(4 * count);
  sums.counters.reserve(table.counters.byteLength);
}

function planRow(plan: Plan, totals: Totals, table: Table, row: usize, skipBitmaps: bool): void {
  const known = totals.index.length;
  const id = totals.index.add(table.nameHashes.get64(row), table.hashes.get64(row));
  if (id === known) {
    addFunction(totals, table, row);
  } else if (!countersFit(totals, id, table, row)) {
    noteMismatch(plan, COUNTER_MISMATCH, id);
    return;
  }
  planCounters(plan, totals, id, table, row);
  if (table.bitmapLengths.get32(row) > 0 && !skipBitmaps) {
    if (bitmapFits(totals, id, table, row)) planBitmap(plan, totals.table, id, table, row);
    else noteMismatch(plan, BITMAP_MISMATCH, id);
  }
  if (!table.hasSites(row)) return;
  if (sitesFit(totals, id, table, row)) planSites(plan, totals, id, table, row);
  else noteMismatch(plan, SITE_MISMATCH, id);
}

function noteMismatch(plan: Plan, what: usize, id: usize): void {
  plan.mismatches.push32(what);
  plan.mismatches.push32(id);
}

function addFunction(totals: Totals, table: Table, row: usize): void {
  const sums = totals.table;
  if (table.nameBytes === sums.nameBytes) {
    sums.nameSpans.push64(table.nameSpans.get64(row));
  } else {
    sums.nameSpans.push32(sums.nameBytes.byteLength);
    sums.nameSpans.push32(table.nameLength(row));
    sums.nameBytes.append(table.nameAt(row), table.nameLength(row));
  }
  sums.counterStarts.push32(sums.counters.length64);
  sums.counterCounts.push32(table.counterCounts.get32(row));
  for (let left = table.counterCounts.get32(row); left > 0; left--) sums.counters.push64(0);
  sums.bitmapStarts.push32(0);
  sums.bitmapLengths.push32(0);
}

function isPseudo(totals: Totals, counters: usize): bool {
  return load<u64>(counters) > totals.maxCount;
}

function countersFit(totals: Totals, id: usize, table: Table, row: usize): bool {
  return (
    totals.table.counterCounts.get32(id) === table.counterCounts.get32(row) &&
    isPseudo(totals, totals.table.countersAt(id)) === isPseudo(totals, table.countersAt(row))
  );
}

// A record with no bitmap or no sites fits any: correlation and old versions leave them out.
function sizesFit(total: usize, given: usize): bool {
  return total === given || total === 0 || given === 0;
}

function bitmapFits(totals: Totals, id: usize, table: Table, row: usize): bool {
  return sizesFit(totals.table.bitmapLengths.get32(id), table.bitmapLengths.get32(row));
}

function sitesFit(totals: Totals, id: usize, table: Table, row: usize): bool {
  if (id * VALUE_KINDS >= totals.siteCounts.length32) return true;
  for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++) {
    if (!sizesFit(totals.siteCounts.get32(id * VALUE_KINDS + kind), table.siteCount(row, kind))) return false;
  }
  return true;
}

function planCounters(plan: Plan, totals: Totals, id: usize, table: Table, row: usize): void {
  const count = table.counterCounts.get32(row);
  const source = table.countersAt(row);
  if (!isPseudo(totals, source)) {
    addRun(plan.counters, table.counterStarts.get32(row), totals.table.counterStarts.get32(id), count);
    return;
  }
  // Marks are not added: the first record is kept, and hot, the larger, beats warm.
  const target = totals.table.countersAt(id);
  if (load<u64>(target) === 0) memory.copy(target, source, 8 * count);
  else store<u64>(target, max(load<u64>(target), load<u64>(source)));
}

function planBitmap(plan: Plan, sums: Table, id: usize, table: Table, row: usize): void {
  const length = table.bitmapLengths.get32(row);
  if (sums.bitmapLengths.get32(id) === 0) {
    sums.bitmapStarts.set32(id, sums.bitmaps.byteLength);
    sums.bitmapLengths.set32(id, length);
    sums.bitmaps.zeros(length);
  }
  addRun(plan.bitmaps, table.bitmapStarts.get32(row), sums.bitmapStarts.get32(id), length);
}

function planSites(plan: Plan, totals: Totals, id: usize, table: Table, row: usize): void {
  while (totals.siteCounts.length32 < (id + 1) * VALUE_KINDS) {
    totals.firstSites.push32(0);
    totals.siteCounts.push32(0);
  }
  for (let kind: usize = 0, cell = id * VALUE_KINDS; kind < usize(VALUE_KINDS); kind++, cell++) {
    const count = table.siteCount(row, kind);
    if (count === 0) continue;
    if (totals.siteCounts.get32(cell) === 0) totals.firstSites.set32(cell, totals.values.addSites(count));
    totals.siteCounts.set32(cell, count);
    addRun(plan.sites, table.firstSite(row, kind), totals.firstSites.get32(cell), count);
  }
}

/** Ranges that adjoin, in the input and in the totals, become one. */
function addRun(runs: Vector, source: usize, target: usize, length: usize): void {
  if (runs.byteLength > 0) {
    const last = runs.length32 - 3;
    const taken = runs.get32(last + 2);
    if (runs.get32(last) + taken === source && runs.get32(last + 1) + taken === target) {
      runs.set32(last + 2, taken + length);
      return;
    }
  }
  runs.push32(source);
  runs.push32(target);
  runs.push32(length);
}
