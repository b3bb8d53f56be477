import type { FunctionTable } from "./function-table.js";
import { bytesOf, COLUMN, columnsOfTable, tableOfColumns } from "./table-columns.js";

/** The columns that point into another: how many bytes a cell of that has, and every how many cells is a pointer. */
const POINTERS = [
  { column: COLUMN.nameSpans, into: COLUMN.nameBytes, cellBytes: 1, step: 2 },
  { column: COLUMN.counterStarts, into: COLUMN.counters, cellBytes: 8, step: 1 },
  { column: COLUMN.bitmapStarts, into: COLUMN.bitmaps, cellBytes: 1, step: 1 },
  { column: COLUMN.siteStarts, into: COLUMN.entryStarts, cellBytes: 4, step: 1 },
  { column: COLUMN.entryStarts, into: COLUMN.entries, cellBytes: 16, step: 1 },
];

/** Copies tables, one after another, into one. */
export class TableJoiner {
  private readonly columns = Object.values(COLUMN).map(() => new Uint8Array(0));
  private readonly used = this.columns.map(() => 0);
  private tableCount = 0;

  /**
   * `expect` guesses a column's final size from what it needs so far. With `sharesNames`, the table's name bytes are
   * those of the first table.
   */
  append(table: FunctionTable, options: { expect?: (needed: number) => number; sharesNames?: boolean } = {}): this {
    const { used } = this;
    const columns = columnsOfTable(table).map(bytesOf);
    const isFirst = this.tableCount++ === 0;
    if (!isFirst) {
      // These end with a cell for the end, on which the next table's first cell falls.
      used[COLUMN.siteStarts] -= 4;
      used[COLUMN.entryStarts] -= 4;
    }
    const starts = used.slice();
    if (options.sharesNames && !isFirst) {
      starts[COLUMN.nameBytes] = 0;
      columns[COLUMN.nameBytes] = new Uint8Array(0);
    }
    for (const [column, bytes] of columns.entries()) this.appendBytes(column, bytes, options.expect);
    for (const { column, into, cellBytes, step } of POINTERS) {
      const cells = new Uint32Array(this.columns[column].buffer, starts[column], columns[column].length / 4);
      if (starts[into] > 0) shift(cells, step, starts[into] / cellBytes);
    }
    return this;
  }

  finish(): FunctionTable {
    return tableOfColumns(
      (type, column) => new type(this.columns[column].buffer, 0, this.used[column] / type.BYTES_PER_ELEMENT),
    );
  }

  private appendBytes(column: number, bytes: Uint8Array, expect?: (needed: number) => number): void {
    const old = this.columns[column];
    const start = this.used[column];
    const needed = start + bytes.length;
    if (needed > old.length) {
      this.columns[column] = new Uint8Array(Math.ceil(Math.max(needed, 1.5 * old.length, expect?.(needed) ?? 0)));
      this.columns[column].set(old.subarray(0, start));
    }
    this.columns[column].set(bytes, start);
    this.used[column] = needed;
  }
}

export function copyOfTable(table: FunctionTable): FunctionTable {
  return new TableJoiner().append(table).finish();
}

function shift(cells: Uint32Array, step: number, by: number): void {
  for (let i = 0; i < cells.length; i += step) cells[i] += by;
}
