// The running totals of every function.
import { COUNTER_OVERFLOW, VALUE_KINDS, VALUE_OVERFLOW } from "../src/kernel-constants";
import { KeyIndex, newKeyIndex } from "./key-index";
import { NameTable } from "./names";
import { addCount, addSmallCounts } from "./sums";
import { newRunOf, newTable, Table } from "./table";
import { copyValues, newValueTotals, ValueTotals } from "./value-totals";
import { Arena, Vector } from "./vector";

@unmanaged
export class Totals {
  /** Numbers functions by name and hash. A function's number is its row in `table`. */
  index: KeyIndex;
  /** All but the sites and values. */
  table: Table;
  /**
   * A cell for each function and kind, up to the last function that has sites. A function can gain sites later, so they
   * are in no order.
   */
  firstSites: Vector;
  siteCounts: Vector;
  values: ValueTotals;
  /** Above this, counter 0 is a pseudo count. */
  maxCount: u64;
}

/** Where a layout's columns go. It is made once, so that each further run of a binary costs only the additions. */
@unmanaged
export class Plan {
  /** Three cells a run: the start in the input, the start in the totals, the length. */
  counters: Vector;
  bitmaps: Vector;
  sites: Vector;
  /** Two cells each: what differs, and in which function. */
  mismatches: Vector;
  uses: usize;
}

export function newTotals(arena: Arena, names: NameTable, maxCount: u64): Totals {
  const totals = changetype<Totals>(arena.zeros(offsetof<Totals>()));
  totals.index = newKeyIndex(arena);
  totals.table = newTable(arena);
  totals.table.nameBytes = names.bytes;
  totals.table.nameHashes = totals.index.firsts;
  totals.table.hashes = totals.index.seconds;
  totals.firstSites = arena.vector();
  totals.siteCounts = arena.vector();
  totals.values = newValueTotals(arena);
  totals.maxCount = maxCount;
  return totals;
}

/** The functions so far, of which only the names may be read. */
export function functionsOf(totals: Totals): Table {
  return totals.table;
}

/** Adds a table. Returns what went wrong: two cells each, what and in which function. */
export function addTable(arena: Arena, totals: Totals, table: Table, plan: Plan, weight: u64): Vector {
  const findings = arena.vector();
  findings.append(plan.mismatches.data, plan.mismatches.byteLength);
  for (let run: usize = 0; run < plan.counters.length32; run += 3) {
    const counts = table.counters.data + 8 * plan.counters.get32(run);
    addCounts(totals, plan.counters.get32(run + 1), counts, plan.counters.get32(run + 2), weight, findings);
  }
  for (let run: usize = 0; run < plan.bitmaps.length32; run += 3) {
    const source = table.bitmaps.data + plan.bitmaps.get32(run);
    joinBitmaps(totals.table.bitmaps.data + plan.bitmaps.get32(run + 1), source, plan.bitmaps.get32(run + 2));
  }
  for (let run: usize = 0; run < plan.sites.length32; run += 3) {
    const target = plan.sites.get32(run + 1);
    const count = plan.sites.get32(run + 2);
    if (plan.uses < 2) totals.values.countInput(target, count);
    for (let held = totals.values.add(table, plan.sites.get32(run), target, count, weight); held > 0; held--) {
      findings.push32(VALUE_OVERFLOW);
      findings.push32(0);
    }
  }
  plan.uses = min<usize>(plan.uses + 1, 2);
  return findings;
}

function addCounts(totals: Totals, first: usize, counts: usize, count: usize, weight: u64, findings: Vector): void {
  const sums = totals.table.counters.data + 8 * first;
  for (let i: usize = 0; i < count; i++) {
    if (count - i >= 4) i += addSmallCounts(sums + 8 * i, counts + 8 * i, count - i, weight !== 1);
    if (i === count || load<u64>(counts + 8 * i) === 0) continue;
    if (addCount(sums + 8 * i, load<u64>(counts + 8 * i), weight, totals.maxCount)) continue;
    const id = functionOfCounter(totals.table, first + i);
    const finding = (u64(id) << 32) | COUNTER_OVERFLOW;
    if (findings.length64 === 0 || findings.get64(findings.length64 - 1) !== finding) findings.push64(finding);
  }
}

function functionOfCounter(table: Table, counter: usize): usize {
  let low: usize = 0;
  for (let high = table.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (table.counterStarts.get32(middle) <= counter) low = middle;
    else high = middle;
  }
  return low;
}

function joinBitmaps(target: usize, source: usize, byteLength: usize): void {
  let at: usize = 0;
  for (; byteLength - at >= 16; at += 16)
    v128.store(target + at, v128.or(v128.load(target + at), v128.load(source + at)));
  for (; at < byteLength; at++) store<u8>(target + at, load<u8>(target + at) | load<u8>(source + at));
}

/** Plans made before this no longer hold. */
export function forgetBitmaps(totals: Totals): void {
  memory.fill(totals.table.bitmapLengths.data, 0, totals.table.bitmapLengths.byteLength);
}

/** The totals as a table, in the order in which the functions were first seen. It holds until more is added. */
export function totalsAsTable(arena: Arena, totals: Totals): Table {
  const table = newRunOf(arena, totals.table);
  table.counters = totals.table.counters;
  table.bitmaps = totals.table.bitmaps;
  table.siteStarts = arena.vector();
  const cellCount = table.length * VALUE_KINDS + 1;
  table.siteStarts.reserve(4 * u64(cellCount) + 16);
  table.entryStarts.push32(0);
  const places = arena.vector().extend(4 * u64(totals.values.inputCounts.byteLength));
  let siteCount: usize = 0;
  for (let cell: usize = 0; cell < totals.siteCounts.length32; cell++) {
    table.siteStarts.push32(siteCount);
    for (let i: usize = 0; i < totals.siteCounts.get32(cell); i++) {
      store<usize>(places + 4 * (totals.firstSites.get32(cell) + i), siteCount++);
    }
  }
  table.siteStarts.repeat32(siteCount, cellCount - totals.siteCounts.length32);
  copyValues(arena, totals.values, places, table);
  return table;
}
