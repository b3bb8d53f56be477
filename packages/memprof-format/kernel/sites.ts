import { Vector } from "@profkit/primitives/kernel/vector";
import { get, give, lengthOf, newColumn, set } from "./columns";

/**
 * Takes pairs of a record and a value. Gives where each record's sites start, and their values in a stable order.
 * `places`, unless it is 0, gets where each site went.
 */
export function giveByRecord(sites: Vector, recordCount: u32, places: usize): void {
  const siteCount = lengthOf(sites) / 2;
  // Record `i` counts at `i + 2`, and its cell `i + 1` then moves from its start to its end.
  const starts = newColumn(recordCount + 2);
  const values = newColumn(siteCount);
  for (let site: u32 = 0; site < siteCount; site++) {
    const cell = get(sites.start, 2 * site) + 2;
    set(starts, cell, get(starts, cell) + 1);
  }
  for (let cell: u32 = 2; cell <= recordCount; cell++) set(starts, cell, get(starts, cell) + get(starts, cell - 1));
  for (let site: u32 = 0; site < siteCount; site++) {
    const cell = get(sites.start, 2 * site) + 1;
    if (places !== 0) set(places, site, get(starts, cell));
    set(values, get(starts, cell), get(sites.start, 2 * site + 1));
    set(starts, cell, get(starts, cell) + 1);
  }
  give(starts, 4 * (recordCount + 1));
  give(values, 4 * siteCount);
}
