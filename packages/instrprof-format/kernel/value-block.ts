// A function's value block, which raw and indexed files share.
import { BAD_VALUE_BLOCK, MAX_SITE_ENTRIES, SHORT_VALUE_BLOCK, VALUE_KINDS } from "../src/kernel-constants";
import { input, padded } from "./input";
import { Table } from "./table";
import { Vector } from "./vector";

const siteCounts = memory.data(16, 16);

/** How many sites of a kind the block that was last read has. */
export function sitesRead(kind: usize): usize {
  return load<usize>(siteCounts + 4 * kind);
}

/** Appends the sites of the block at `start` to the table's values, and returns the block's end. */
export function readValueBlock(table: Table, start: usize, limit: usize): usize {
  input.need(SHORT_VALUE_BLOCK, start, limit, 8);
  const byteLength = input.read32(start);
  input.need(SHORT_VALUE_BLOCK, start, limit, byteLength);
  if (byteLength < 8) input.fail(BAD_VALUE_BLOCK, start);
  const end = start + byteLength;
  let at = start + 8;
  let leastKind: usize = 0;
  v128.store(siteCounts, i64x2.splat(0));
  for (let kindsLeft = input.read32(start + 4); kindsLeft > 0; kindsLeft--) {
    if (end - at < 8) input.fail(BAD_VALUE_BLOCK, start);
    const kind = input.read32(at);
    const siteCount = input.read32(at + 4);
    const fits = kind >= leastKind && kind < usize(VALUE_KINDS) && padded(siteCount) <= u64(end - at - 8);
    at = fits ? readSites(table, at + 8, siteCount, end) : 0;
    if (at === 0) input.fail(BAD_VALUE_BLOCK, start);
    store<usize>(siteCounts + 4 * kind, siteCount);
    leastKind = kind + 1;
  }
  if (at !== end) input.fail(BAD_VALUE_BLOCK, start);
  return end;
}

/** Returns the end of the sites' entries, or 0 if that is past `end`. */
function readSites(table: Table, sizes: usize, siteCount: usize, end: usize): usize {
  const entries = table.entries;
  const starts = table.entryStarts.extend(4 * u64(siteCount));
  let at = sizes + usize(padded(siteCount));
  for (let site: usize = 0; site < siteCount; site++) {
    const byteLength = usize(load<u8>(sizes + site)) * 16;
    if (byteLength > end - at) return 0;
    for (const stop = at + byteLength; at < stop; at += 8) entries.push64(input.read64(at));
    store<usize>(starts + 4 * site, entries.byteLength >> 4);
  }
  return at;
}

/** How many bytes `writeValueBlock` writes with the entries. */
export function valueBlockSize(table: Table, row: usize): u64 {
  let size: u64 = 8;
  if (!table.hasSites(row)) return size;
  for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++) {
    if (table.siteCount(row, kind) > 0) size += 8 + padded(table.siteCount(row, kind));
  }
  for (let site = table.firstSite(row, 0); site < table.firstSite(row, VALUE_KINDS); site++) {
    size += 16 * min<usize>(table.entryStarts.get32(site + 1) - table.entryStarts.get32(site), MAX_SITE_ENTRIES);
  }
  return size;
}

/** Writes a row's value block, with the first 255 entries of each site or with none. */
export function writeValueBlock(out: Vector, table: Table, row: usize, withEntries: bool): void {
  const start = out.byteLength;
  let kinds: usize = 0;
  out.push64(0);
  for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++) {
    if (table.siteCount(row, kind) === 0) continue;
    kinds++;
    out.push32(kind);
    out.push32(table.siteCount(row, kind));
    out.zeros(padded(table.siteCount(row, kind)));
    if (withEntries) writeEntries(out, table, table.firstSite(row, kind), table.siteCount(row, kind));
  }
  store<usize>(out.data + start, out.byteLength - start);
  store<usize>(out.data + start, kinds, 4);
}

function writeEntries(out: Vector, table: Table, firstSite: usize, siteCount: usize): void {
  const sizes = out.byteLength - usize(padded(siteCount));
  for (let site: usize = 0; site < siteCount; site++) {
    const first = table.entryStarts.get32(firstSite + site);
    const count = min<usize>(table.entryStarts.get32(firstSite + site + 1) - first, MAX_SITE_ENTRIES);
    if (count === 0) continue;
    store<u8>(out.data + sizes + site, count);
    out.append(table.entries.data + 16 * first, 16 * count);
  }
}
