import { compareU64, halvesOf, partitionPoint, U64Index } from "@profkit/primitives";
import type { ValueTable } from "../function-table.js";
import type { ValueTableBuilder } from "../table-builder.js";
import { U64Column } from "../u64-column.js";
import type { Runs } from "./runs.js";
import { addCounts, type Scale } from "./sums.js";

/** The running counts of every value at every site. */
export class ValueTotals {
  private readonly valueIds = new U64Index();
  /** From a site and a value's id to an entry. */
  private readonly entryOf = new U64Index();
  private readonly values = new U64Column();
  private readonly counts = new U64Column();
  private readonly entriesAt: (number[] | undefined)[] = [];
  private readonly timesAdded: number[] = [];

  /** Makes room for sites and returns the first. */
  addSites(count: number): number {
    for (let i = 0; i < count; i++) {
      this.entriesAt.push(undefined);
      this.timesAdded.push(0);
    }
    return this.timesAdded.length - count;
  }

  /** Notes that an input has these sites, whether or not it saw values there. Only the first two times matter. */
  countInput(sites: Runs): void {
    sites.forEach((_, target, length) => {
      for (let site = target; site < target + length; site++) this.timesAdded[site]++;
    });
  }

  add(table: ValueTable, sites: Runs, scale: Scale, onLimit: () => void): void {
    const { entryStarts } = table;
    const halves = halvesOf(table.entries);
    sites.forEach((source, target, length) => {
      const end = source + length;
      for (let site = nextUsed(entryStarts, source, end); site < end; site = nextUsed(entryStarts, site + 1, end)) {
        this.addSite(site - source + target, table, halves, entryStarts[site], entryStarts[site + 1], scale, onLimit);
      }
    });
  }

  /** Appends a site, by falling count. As in LLVM, ties keep the input's order until a second input is added. */
  copySite(site: number, into: ValueTableBuilder): void {
    const entries = this.entriesAt[site];
    if (entries) {
      for (const entry of entries.length > 1 ? this.ranked(site, entries) : entries) {
        into.entries.pushRows(this.values.halves, entry, 1);
        into.entries.pushRows(this.counts.halves, entry, 1);
      }
    }
    into.endSite();
  }

  private ranked(site: number, entries: readonly number[]): number[] {
    const [values, counts] = [this.values.values, this.counts.values];
    const merged = this.timesAdded[site] > 1;
    return entries.toSorted(
      (a, b) => compareU64(counts[b], counts[a]) || (merged ? compareU64(values[a], values[b]) : a - b),
    );
  }

  // Every unknown target is 0, so that value can repeat. Summed, they would pass for one hot target. They are paired by
  // rank instead, which gives the same result in any order of inputs.
  private addSite(
    site: number,
    table: ValueTable,
    halves: Uint32Array,
    start: number,
    end: number,
    scale: Scale,
    onLimit: () => void,
  ): void {
    let zeros: number[] | undefined;
    for (let row = start, rank = 0; row < end; row++) {
      const low = halves[4 * row];
      const high = halves[4 * row + 1];
      let counted = row;
      let id: number;
      if ((low | high) === 0) {
        zeros ??= zerosByFallingCount(table.entries, row, end);
        counted = zeros[rank++];
        id = -rank;
      } else {
        id = this.valueIds.add(low, high, this.valueIds.size);
      }
      addCounts(this.counts, this.entryFor(site, id, low, high), halves, 2 * counted + 1, 1, scale, onLimit);
    }
  }

  private entryFor(site: number, valueId: number, low: number, high: number): number {
    const entry = this.entryOf.add(site, valueId, this.values.length);
    if (entry === this.values.length) {
      this.values.pushHalves(low, high);
      this.counts.extend(1);
      this.entriesAt[site] ??= [];
      this.entriesAt[site].push(entry);
    }
    return entry;
  }
}

function nextUsed(entryStarts: Uint32Array, from: number, end: number): number {
  if (from === end || entryStarts[from + 1] > entryStarts[from]) return from;
  return from + partitionPoint(end - from, (step) => entryStarts[from + step + 1] === entryStarts[from]);
}

function zerosByFallingCount(entries: BigUint64Array, start: number, end: number): number[] {
  const rows: number[] = [];
  for (let row = start; row < end; row++) {
    if (entries[2 * row] === 0n) rows.push(row);
  }
  return rows.sort((a, b) => compareU64(entries[2 * b + 1], entries[2 * a + 1]));
}
