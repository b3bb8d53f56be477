import type { ByteWriter, Cursor } from "@profkit/primitives";
import { type FunctionTable, siteCountAt, VALUE_KINDS } from "./function-table.js";
import type { ValueTableBuilder } from "./table-builder.js";

/** A site's entry count is one byte. */
export const MAX_SITE_ENTRIES = 255;

/** Reads one function's value block, which raw and indexed files share, and counts its sites by kind. */
export function readValueBlock(cursor: Cursor, into: ValueTableBuilder, siteCounts: Uint32Array): void {
  const start = cursor.position;
  cursor.need(8, "a value block");
  const byteLength = cursor.u32();
  cursor.need(Math.max(byteLength - 4, 4), "a value block");
  for (let kindsLeft = cursor.u32(), previous = -1; kindsLeft > 0; kindsLeft--) {
    const kind = cursor.u32();
    if (kind <= previous || kind >= VALUE_KINDS) throw cursor.error("malformed", `value kind ${kind} is out of place`);
    siteCounts[kind] = readSites(cursor, into);
    previous = kind;
  }
  if (cursor.position - start !== byteLength) {
    throw cursor.error("malformed", `a value block of ${cursor.position - start} bytes announces ${byteLength}`);
  }
}

function readSites(cursor: Cursor, into: ValueTableBuilder): number {
  const siteCount = cursor.u32();
  const sizes = cursor.position;
  cursor.skip(siteCount + (-siteCount & 7), "the value sites");
  for (let site = 0; site < siteCount; site++) {
    const entryCount = cursor.data[sizes + site];
    if (entryCount > 0) {
      cursor.skip(16 * entryCount, "a site's values");
      into.entries.pushEncoded(cursor.view, cursor.position - 16 * entryCount, 2 * entryCount, cursor.littleEndian);
    }
    into.endSite();
  }
  return siteCount;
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
