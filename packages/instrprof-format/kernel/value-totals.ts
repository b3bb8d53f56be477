// The running counts of every value at every site.
import { KeyIndex, newKeyIndex } from "./key-index";
import { addCount } from "./sums";
import { sortedNumbers, Table } from "./table";
import { Arena, newArena, Vector } from "./vector";

@unmanaged
export class ValueTotals {
  /** A key is a value, and its site with a rank above it. */
  entries: KeyIndex;
  counts: Vector;
  /** A byte a site: how many inputs had it, up to 2. */
  inputCounts: Vector;

  /** Makes room for sites and returns the first. */
  addSites(count: usize): usize {
    this.inputCounts.zeros(count);
    return this.inputCounts.byteLength - count;
  }

  /** Notes that an input has these sites, whether or not it saw values there. */
  countInput(firstSite: usize, count: usize): void {
    const cells = this.inputCounts.data + firstSite;
    for (let i: usize = 0; i < count; i++) store<u8>(cells + i, min<u32>(load<u8>(cells + i) + 1, 2));
  }

  /** Adds `count` sites of a table. Returns how many sums were held at the limit. */
  add(table: Table, source: usize, target: usize, count: usize, weight: u64): usize {
    const starts = table.entryStarts.data + 4 * source;
    let held: usize = 0;
    for (let i: usize = 0; i < count; i++) {
      while (count - i > 8 && load<usize>(starts + 4 * i) === load<usize>(starts + 4 * i, 32)) i += 8;
      const first = load<usize>(starts + 4 * i);
      const end = load<usize>(starts + 4 * i, 4);
      if (end > first) held += this.addSite(target + i, table.entries.data + 16 * first, end - first, weight);
    }
    return held;
  }

  private addSite(site: usize, entries: usize, count: usize, weight: u64): usize {
    let unknownCount: usize = 0;
    for (let i: usize = 0; i < count; i++) unknownCount += usize(load<u64>(entries + 16 * i) === 0);
    const scratch = unknownCount > 1 ? newArena() : changetype<Arena>(0);
    const unknowns = unknownCount > 1 ? unknownsFirst(scratch, entries, count).data : 0;
    let held: usize = 0;
    for (let i: usize = 0, rank: usize = 0; i < count; i++) {
      const value = load<u64>(entries + 16 * i);
      const counted = value === 0 && unknownCount > 1 ? load<usize>(unknowns + 4 * rank) : i;
      const entry = this.entries.add(value, value === 0 ? (u64(rank++) << 32) | site : u64(site));
      if (entry === this.counts.length64) this.counts.push64(0);
      if (!addCount(this.counts.data + 8 * entry, load<u64>(entries + 16 * counted, 8), weight, u64.MAX_VALUE)) held++;
    }
    if (unknownCount > 1) scratch.free();
    return held;
  }

  @inline siteOf(entry: usize): usize {
    return usize(this.entries.seconds.get64(entry));
  }
}

export function newValueTotals(arena: Arena): ValueTotals {
  const totals = changetype<ValueTotals>(arena.zeros(offsetof<ValueTotals>()));
  totals.entries = newKeyIndex(arena);
  totals.counts = arena.vector();
  totals.inputCounts = arena.vector();
  return totals;
}

let siteEntries: usize = 0;

// Every unknown target is 0, so that value can repeat. Summed, they would pass for one hot target. They are paired by
// rank instead, which gives the same result in any order of inputs.
function unknownsFirst(arena: Arena, entries: usize, count: usize): Vector {
  siteEntries = entries;
  return sortedNumbers(arena, count, (entry: usize, depth: usize): u64 => {
    if (depth === 0) return load<u64>(siteEntries + 16 * entry);
    return depth === 1 ? ~load<u64>(siteEntries + 16 * entry, 8) : u64(entry);
  });
}

let ranked = changetype<ValueTotals>(0);
let placeOfSite: usize = 0;

/**
 * Gives a table its values, each site's by falling count. As in LLVM, ties keep the input's order until a second
 * input is added. `places` has the table's number for each site.
 */
export function copyValues(arena: Arena, totals: ValueTotals, places: usize, table: Table): void {
  ranked = totals;
  placeOfSite = places;
  const count = totals.entries.length;
  const order = sortedNumbers(arena, count, rankingWord);
  table.entries.reserve(16 * u64(count));
  for (let site: usize = 0, taken: usize = 0; site < totals.inputCounts.byteLength; site++) {
    for (; taken < count && rankingWord(order.get32(taken), 0) === u64(site); taken++) {
      table.entries.push64(totals.entries.firsts.get64(order.get32(taken)));
      table.entries.push64(totals.counts.get64(order.get32(taken)));
    }
    table.entryStarts.push32(taken);
  }
}

function rankingWord(entry: usize, depth: usize): u64 {
  const site = ranked.siteOf(entry);
  if (depth === 0) return u64(load<usize>(placeOfSite + 4 * site));
  if (depth === 1) return ~ranked.counts.get64(entry);
  return depth === 2 && load<u8>(ranked.inputCounts.data + site) > 1 ? ranked.entries.firsts.get64(entry) : u64(entry);
}
