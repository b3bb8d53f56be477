import type { HashTableItem } from "@profkit/llvm-support";
import { type ByteWriter, type Cursor, halvesOf } from "@profkit/primitives";
import { bitmapAt, type FunctionTable } from "../function-table.js";
import type { TableBuilder } from "../table-builder.js";
import { readValueBlock, writeValueBlock } from "../value-block.js";
import { SINCE } from "../versions.js";
import { UNIFORMITY_DROPPED, type WarningOptions } from "../warnings.js";

/** Reads the records of one name. */
export function readRecords(item: HashTableItem, version: number, into: TableBuilder, options: WarningOptions): void {
  const cursor = item.data;
  do {
    const hash = cursor.u64();
    const count = version >= SINCE.counterCount ? cursor.u64AsNumber() : Math.ceil(cursor.remaining / 8);
    if (count === 0) throw cursor.error("malformed", "a function has no counters");
    cursor.skip(8 * count, "a function's counters");
    into.counters.pushEncoded(cursor.view, cursor.position - 8 * count, count, true);
    if (version >= SINCE.packedBitmaps) {
      into.bitmaps.bytes(readPacked(cursor));
      if (readPacked(cursor).length > 0) options.onWarning?.(UNIFORMITY_DROPPED);
    } else if (version >= SINCE.bitmaps) {
      for (let left = cursor.u64AsNumber(); left > 0; left--) into.bitmaps.u8(cursor.bytes(8, "a bitmap")[0]);
    }
    if (version >= SINCE.valueSites) readValueBlock(cursor, into.values, into.siteCounts);
    into.endRow(item.key, item.hash, hash);
  } while (!cursor.atEnd);
}

/** Makes a function that writes one row of the table. */
export function recordWriter(out: ByteWriter, table: FunctionTable, version: number): (row: number) => void {
  const { layout, values } = table;
  const [hashes, counters, entries] = [layout.hashes, table.counters, values.entries].map(halvesOf);
  return (row: number): void => {
    out.u64Rows(hashes, row, 1);
    out.u64(layout.counterCounts[row]);
    out.u64Rows(counters, layout.counterStarts[row], layout.counterCounts[row]);
    if (version >= SINCE.bitmaps) writeBitmap(out, table, row, version);
    writeValueBlock(out, layout, row, values.entryStarts, entries);
  };
}

function writeBitmap(out: ByteWriter, table: FunctionTable, row: number, version: number): void {
  const length = table.layout.bitmapLengths[row];
  out.u64(length);
  if (version >= SINCE.packedBitmaps) {
    if (length > 0) out.bytes(bitmapAt(table, row));
    out.zeros(-length & 7);
    const uniformityLength = 0;
    out.u64(uniformityLength);
  } else if (length > 0) {
    for (const byte of bitmapAt(table, row)) out.u64(byte);
  }
}

function readPacked(cursor: Cursor): Uint8Array {
  const bytes = cursor.bytes(cursor.u64AsNumber(), "a bitmap");
  cursor.skip(-bytes.length & 7, "padding");
  return bytes;
}
