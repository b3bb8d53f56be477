import { halvesOf } from "@profkit/primitives";
import type { FunctionTable, ValueTable } from "./function-table.js";
import { VALUE_KINDS } from "./kernel-constants.js";
import { makeLayout, packedNamesOf } from "./layout.js";

type Cells = Uint8Array | Uint32Array;

/** A table of some rows, with the first `kinds` kinds of value sites. It shares the bytes of the names. */
export function selectRows(table: FunctionTable, rows: ArrayLike<number>, kinds: number = VALUE_KINDS): FunctionTable {
  const { layout } = table;
  const { bytes, spans } = packedNamesOf(layout);
  const counterCounts = pick(layout.counterCounts, rows, 1);
  const bitmapLengths = pick(layout.bitmapLengths, rows, 1);
  const counters = new BigUint64Array(sumOf(counterCounts));
  const bitmaps = new Uint8Array(sumOf(bitmapLengths));
  const counterStarts = pick(layout.counterStarts, rows, 1);
  const bitmapStarts = pick(layout.bitmapStarts, rows, 1);
  gather(halvesOf(table.counters), counterStarts, counterCounts, 2, halvesOf(counters));
  gather(table.bitmaps, bitmapStarts, bitmapLengths, 1, bitmaps);
  const { siteStarts, values } = selectSites(table, rows, kinds);
  const columns = {
    nameHashes: new BigUint64Array(pick(halvesOf(layout.nameHashes), rows, 2).buffer),
    hashes: new BigUint64Array(pick(halvesOf(layout.hashes), rows, 2).buffer),
    counterStarts,
    counterCounts,
    bitmapStarts,
    bitmapLengths,
    siteStarts,
  };
  return { layout: makeLayout({ bytes, spans: pick(spans, rows, 2) }, columns), counters, bitmaps, values };
}

function pick(column: Uint32Array, rows: ArrayLike<number>, width: 1 | 2): Uint32Array {
  const picked = new Uint32Array(width * rows.length);
  for (let i = 0; i < rows.length; i++) {
    picked[width * i] = column[width * rows[i]];
    if (width === 2) picked[2 * i + 1] = column[2 * rows[i] + 1];
  }
  return picked;
}

function sumOf(lengths: Uint32Array): number {
  let sum = 0;
  for (let i = 0; i < lengths.length; i++) sum += lengths[i];
  return sum;
}

/** Copies ranges so that they adjoin, and changes `starts` to their new places. */
function gather(from: Cells, starts: Uint32Array, lengths: Uint32Array, width: number, to: Cells): void {
  for (let range = 0, at = 0; range < starts.length; at += lengths[range++]) {
    for (let i = 0; i < width * lengths[range]; i++) to[width * at + i] = from[width * starts[range] + i];
    starts[range] = at;
  }
}

function selectSites(
  { layout, values }: FunctionTable,
  rows: ArrayLike<number>,
  kinds: number,
): { siteStarts: Uint32Array; values: ValueTable } {
  const siteStarts = new Uint32Array(VALUE_KINDS * rows.length + 1);
  const sites: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    for (let kind = 0, cell = VALUE_KINDS * rows[i]; kind < VALUE_KINDS; kind++, cell++) {
      for (let site = layout.siteStarts[cell]; kind < kinds && site < layout.siteStarts[cell + 1]; site++)
        sites.push(site);
      siteStarts[VALUE_KINDS * i + kind + 1] = sites.length;
    }
  }
  const entryStarts = new Uint32Array(sites.length + 1);
  const starts = entryStarts.subarray(0, -1);
  starts.set(pick(values.entryStarts, sites, 1));
  const lengths = starts.map((start, i) => values.entryStarts[sites[i] + 1] - start);
  entryStarts[sites.length] = sumOf(lengths);
  const entries = new BigUint64Array(2 * entryStarts[sites.length]);
  gather(halvesOf(values.entries), starts, lengths, 4, halvesOf(entries));
  return { siteStarts, values: { entryStarts, entries } };
}
