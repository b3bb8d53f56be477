import type { ByteWriter, Cursor } from "@profkit/primitives";
import { type FunctionLayout, siteCountAt, VALUE_KINDS } from "./function-table.js";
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

/** The size of a row's value block without any entry. */
export function emptyValueBlockSize(layout: FunctionLayout, row: number): number {
  let byteLength = 8;
  for (let kind = 0; kind < VALUE_KINDS; kind++) {
    const siteCount = siteCountAt(layout, row, kind);
    if (siteCount > 0) byteLength += 8 + siteCount + (-siteCount & 7);
  }
  return byteLength;
}

/** Writes a row's value block, with the first 255 entries of each site. */
export function writeValueBlock(
  out: ByteWriter,
  { siteStarts }: FunctionLayout,
  row: number,
  entryStarts: Uint32Array,
  entryHalves: Uint32Array,
): void {
  const start = out.zeros(8);
  let kinds = 0;
  for (let kind = 0, cell = VALUE_KINDS * row; kind < VALUE_KINDS; kind++, cell++) {
    if (siteStarts[cell] === siteStarts[cell + 1]) continue;
    kinds++;
    out.u32(kind);
    writeSites(out, siteStarts[cell], siteStarts[cell + 1], entryStarts, entryHalves);
  }
  out.patchU32(start, out.byteLength - start);
  out.patchU32(start + 4, kinds);
}

function writeSites(out: ByteWriter, first: number, end: number, starts: Uint32Array, halves: Uint32Array): void {
  const entryCount = (site: number): number => Math.min(starts[site + 1] - starts[site], MAX_SITE_ENTRIES);
  out.u32(end - first);
  for (let site = first; site < end; site++) out.u8(entryCount(site));
  out.zeros((first - end) & 7);
  for (let site = first; site < end; site++) out.u64Rows(halves, 2 * starts[site], 2 * entryCount(site));
}
