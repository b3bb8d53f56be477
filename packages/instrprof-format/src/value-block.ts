import type { ByteWriter, Cursor } from "@profkit/primitives";
import { type FunctionTable, siteCountAt, VALUE_KINDS } from "./function-table.js";
import type { ValueTableBuilder } from "./table-builder.js";

/** A site's entry count is one byte. */
export const MAX_SITE_ENTRIES = 255;

/** Reads one function's value block, which raw and indexed files share, and counts its sites by kind. */
export function readValueBlock(cursor: Cursor, into: ValueTableBuilder, siteCounts: Uint32Array): void {
  const { view, data, littleEndian } = cursor;
  let at = cursor.position;
  cursor.need(8, "a value block");
  const end = at + view.getUint32(at, littleEndian);
  cursor.need(end - at, "a value block");
  let kindsLeft = view.getUint32(at + 4, littleEndian);
  at += 8;
  for (let previous = -1; kindsLeft > 0 && at + 8 <= end; kindsLeft--) {
    const kind = view.getUint32(at, littleEndian);
    const siteCount = view.getUint32(at + 4, littleEndian);
    const sizes = at + 8;
    if (kind <= previous || kind >= VALUE_KINDS) break;
    at = sizes + siteCount + (-siteCount & 7);
    for (let site = 0; site < siteCount && at <= end; site++) {
      const cells = 2 * data[sizes + site];
      if (cells > 0 && at + 8 * cells <= end) into.entries.pushEncoded(view, at, cells, littleEndian);
      at += 8 * cells;
      into.endSite();
    }
    siteCounts[kind] = siteCount;
    previous = kind;
  }
  if (kindsLeft > 0 || at !== end) throw cursor.error("malformed", "a value block's contents do not fit its size");
  cursor.position = end;
}

/** Writes a row's value block, with the first 255 entries of each site. */
export function writeValueBlock(out: ByteWriter, { layout, values }: FunctionTable, row: number): void {
  const { entryStarts, entries } = values;
  const entryCount = (site: number): number => Math.min(entryStarts[site + 1] - entryStarts[site], MAX_SITE_ENTRIES);
  const start = out.zeros(8);
  let kinds = 0;
  for (let kind = 0; kind < VALUE_KINDS; kind++) {
    const siteCount = siteCountAt(layout, row, kind);
    if (siteCount === 0) continue;
    const first = layout.siteStarts[VALUE_KINDS * row + kind];
    kinds++;
    out.u32(kind);
    out.u32(siteCount);
    for (let site = first; site < first + siteCount; site++) out.u8(entryCount(site));
    out.zeros(-siteCount & 7);
    for (let site = first; site < first + siteCount; site++) {
      for (let cell = 0; cell < 2 * entryCount(site); cell++) out.u64(entries[2 * entryStarts[site] + cell]);
    }
  }
  out.patchU32(start, out.byteLength - start);
  out.patchU32(start + 4, kinds);
}
