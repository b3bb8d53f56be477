import { enlarged } from "./enlarged.js";

/** Sites in the order that they were added, each with its record and one value. */
export class SiteList {
  private length = 0;
  private cells = new Uint32Array(64);

  /** Sites are numbered from 0. */
  add(record: number, value: number): number {
    const at = 2 * this.length;
    if (at === this.cells.length) this.cells = enlarged(this.cells, 4 * at);
    this.cells[at] = record;
    this.cells[at + 1] = value;
    return this.length++;
  }

  /** The values by record, in a stable order: where each record's start, and where each site went. */
  groupByRecord(recordCount: number): Record<"start" | "values" | "places", Uint32Array> {
    const { cells, length } = this;
    const start = new Uint32Array(recordCount + 1);
    for (let site = 0; site < length; site++) start[cells[2 * site] + 1]++;
    for (let record = 0; record < recordCount; record++) start[record + 1] += start[record];
    const free = start.slice();
    const values = new Uint32Array(length);
    const places = new Uint32Array(length);
    for (let site = 0; site < length; site++) {
      places[site] = free[cells[2 * site]]++;
      values[places[site]] = cells[2 * site + 1];
    }
    return { start, values, places };
  }
}
