import { type FunctionTable, nameAt, pseudoCountOf } from "@profkit/instrprof-format";
import { compareU64, decodeName } from "@profkit/primitives";
import type { CounterShowOptions } from "./show-options.js";

/** How the options of `show` divide a profile's rows. Each list keeps the file's order, but for `hottest`. */
export class Selection {
  private readonly table: FunctionTable;
  private readonly options: CounterShowOptions;
  private maxCounts: BigUint64Array | undefined;

  constructor(table: FunctionTable, options: CounterShowOptions) {
    this.table = table;
    this.options = options;
  }

  /** The functions to print in full, of those whose name contains `text`. */
  shown(text: string): Uint32Array {
    const { valueCutoff, listBelowCutoff } = this.options;
    const named = text === "" ? this.allRows() : this.allRows().filter((row) => this.nameOf(row).includes(text));
    return valueCutoff || listBelowCutoff ? named.filter((row) => this.isMark(row) || this.passes(row)) : named;
  }

  belowCutoff(): Uint32Array {
    const { valueCutoff = 0n } = this.options;
    return this.allRows().filter((row) => this.maxCountOf(row) < valueCutoff);
  }

  /** Those at or above the cutoff and `least`, by falling count. */
  hottest(least = 0n): Uint32Array {
    return this.allRows()
      .filter((row) => this.maxCountOf(row) >= least && this.passes(row) && !this.isMark(row))
      .sort((a, b) => compareU64(this.maxCountOf(b), this.maxCountOf(a)) || a - b);
  }

  covered(rows: Uint32Array = this.allRows()): Uint32Array {
    return rows.filter((row) => this.maxCountOf(row) > 0n);
  }

  nameOf(row: number): string {
    return decodeName(nameAt(this.table.layout, row));
  }

  countersOf(row: number): BigUint64Array {
    const start = this.table.layout.counterStarts[row];
    return this.table.counters.subarray(start, start + this.table.layout.counterCounts[row]);
  }

  maxCountOf(row: number): bigint {
    this.maxCounts ??= maxCountsOf(this.table);
    return this.maxCounts[row];
  }

  private allRows(): Uint32Array {
    const rows = new Uint32Array(this.table.layout.length);
    for (let row = 0; row < rows.length; row++) rows[row] = row;
    return rows;
  }

  private isMark(row: number): boolean {
    return pseudoCountOf(this.countersOf(row)) !== undefined;
  }

  private passes(row: number): boolean {
    const { valueCutoff = 0n, listBelowCutoff } = this.options;
    return this.maxCountOf(row) >= valueCutoff && !listBelowCutoff;
  }
}

function maxCountsOf({ layout, counters }: FunctionTable): BigUint64Array {
  const maxCounts = new BigUint64Array(layout.length);
  for (let row = 0; row < layout.length; row++) {
    for (let i = layout.counterStarts[row], end = i + layout.counterCounts[row]; i < end; i++) {
      if (counters[i] > maxCounts[row]) maxCounts[row] = counters[i];
    }
  }
  return maxCounts;
}
