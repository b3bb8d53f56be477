import { ByteWriter, halvesOf } from "@profkit/primitives";
import { bitmapAt, type FunctionTable, siteCountAt, VALUE_KINDS, type ValueTable } from "./function-table.js";
import { U64Column } from "./u64-column.js";

/** Collects value sites: push a site's entries, then end it. */
export class ValueTableBuilder {
  readonly entries = new U64Column();
  private entryStarts: Uint32Array;
  private siteCount = 0;

  constructor(expectedSites = 0) {
    this.entryStarts = new Uint32Array(expectedSites + 1);
  }

  endSite(): void {
    if (++this.siteCount === this.entryStarts.length) this.grow();
    this.entryStarts[this.siteCount] = this.entries.length >>> 1;
  }

  /** Ends empty sites until there are `siteCount`, which is at most the expected number. */
  endSitesUpTo(siteCount: number): void {
    this.entryStarts.fill(this.entries.length >>> 1, this.siteCount + 1, siteCount + 1);
    this.siteCount = siteCount;
  }

  finish(): ValueTable {
    return { entryStarts: this.entryStarts.subarray(0, this.siteCount + 1), entries: this.entries.finish() };
  }

  private grow(): void {
    const larger = new Uint32Array(2 * this.entryStarts.length);
    larger.set(this.entryStarts);
    this.entryStarts = larger;
  }
}

/** Collects functions: push a row's counters, bitmap and sites, then end it. */
export class TableBuilder {
  readonly counters = new U64Column();
  readonly bitmaps = new ByteWriter(0);
  readonly values = new ValueTableBuilder();
  /** How many sites of each kind the open row has. */
  readonly siteCounts = new Uint32Array(VALUE_KINDS);
  private readonly names: Uint8Array[] = [];
  private readonly nameHashes = new U64Column();
  private readonly hashes = new U64Column();
  private readonly counterStarts: number[] = [0];
  private readonly bitmapStarts: number[] = [0];
  private readonly siteStarts: number[] = [0];

  endRow(name: Uint8Array, nameHash: bigint, hash: bigint): void {
    this.names.push(name);
    this.nameHashes.push(nameHash);
    this.hashes.push(hash);
    this.counterStarts.push(this.counters.length);
    this.bitmapStarts.push(this.bitmaps.byteLength);
    for (let kind = 0; kind < VALUE_KINDS; kind++) {
      this.siteStarts.push(this.siteStarts[this.siteStarts.length - 1] + this.siteCounts[kind]);
      this.siteCounts[kind] = 0;
    }
  }

  /** Copies rows of a table, with the first `kinds` kinds of value sites. */
  copyRows(table: FunctionTable, rows: Iterable<number>, kinds: number = VALUE_KINDS): this {
    const { layout } = table;
    const counters = halvesOf(table.counters);
    const entries = halvesOf(table.values.entries);
    const { entryStarts } = table.values;
    for (const row of rows) {
      this.counters.pushRows(counters, layout.counterStarts[row], layout.counterCounts[row]);
      if (layout.bitmapLengths[row] > 0) this.bitmaps.bytes(bitmapAt(table, row));
      for (let kind = 0; kind < kinds; kind++) this.siteCounts[kind] = siteCountAt(layout, row, kind);
      const end = layout.siteStarts[VALUE_KINDS * row + kinds];
      for (let site = layout.siteStarts[VALUE_KINDS * row]; site < end; site++) {
        this.values.entries.pushRows(entries, 2 * entryStarts[site], 2 * (entryStarts[site + 1] - entryStarts[site]));
        this.values.endSite();
      }
      this.endRow(layout.names[row], layout.nameHashes[row], layout.hashes[row]);
    }
    return this;
  }

  finish(): FunctionTable {
    const [counterStarts, counterCounts] = startsAndLengths(this.counterStarts);
    const [bitmapStarts, bitmapLengths] = startsAndLengths(this.bitmapStarts);
    return {
      layout: {
        length: this.names.length,
        names: this.names,
        nameHashes: this.nameHashes.finish(),
        hashes: this.hashes.finish(),
        counterStarts,
        counterCounts,
        bitmapStarts,
        bitmapLengths,
        siteStarts: new Uint32Array(this.siteStarts),
      },
      counters: this.counters.finish(),
      bitmaps: this.bitmaps.finish(),
      values: this.values.finish(),
    };
  }
}

/** Splits the bounds of adjoining ranges into two columns. */
export function startsAndLengths(bounds: readonly number[]): [Uint32Array, Uint32Array] {
  const starts = new Uint32Array(bounds).subarray(0, -1);
  return [starts, starts.map((start, row) => bounds[row + 1] - start)];
}
