import { Cursor, type CursorOptions, FormatError } from "@profkit/primitives";
import type { OnProgress } from "./encoding.js";

const WINDOW_BYTES = 2 ** 20;
const MAX_RECORD_BYTES = 2 ** 30;

/**
 * Reads a section a part at a time, so that it is never in memory whole. `readRecords` gets a cursor at the start of a
 * record, and moves it past each record that it has finished. Records have no length field, so one that runs out of
 * the part is offered again, with more bytes.
 */
export function forEachWindow(
  total: number,
  load: (byteOffset: number, byteLength: number) => Uint8Array,
  options: Omit<CursorOptions, "baseOffset">,
  readRecords: (cursor: Cursor) => void,
  onProgress?: OnProgress,
): void {
  for (let done = 0, wanted = WINDOW_BYTES; done < total; ) {
    const cursor = new Cursor(load(done, Math.min(wanted, total - done)), { ...options, baseOffset: done });
    try {
      readRecords(cursor);
    } catch (error) {
      if (!(error instanceof FormatError && error.code === "truncated" && done + wanted < total)) throw error;
      if (cursor.remaining >= MAX_RECORD_BYTES) throw cursor.error("limit", "one record passes the limit of 1 GiB");
    }
    done = cursor.fileOffset;
    wanted = Math.min(Math.max(WINDOW_BYTES, 2 * cursor.remaining), MAX_RECORD_BYTES);
    onProgress?.(done, total);
  }
}
