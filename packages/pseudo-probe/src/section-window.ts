import { type ByteSource, Cursor, FormatError } from "@profkit/primitives";
import type { OnProgress } from "./encoding.js";

// Reading in order pays for a large window; a jump to one record does not.
const JUMP_BYTES = 2 ** 14;
const WINDOW_BYTES = 2 ** 20;
const MAX_RECORD_BYTES = 2 ** 30;

/** Reads a section a part at a time, so that it is never in memory whole. */
export class SectionWindow {
  readonly #source: ByteSource;
  readonly #section: string;
  readonly #littleEndian: boolean;
  #cursor = new Cursor(new Uint8Array(0));

  constructor(source: ByteSource, section: string, littleEndian: boolean) {
    this.#source = source;
    this.#section = section;
    this.#littleEndian = littleEndian;
  }

  /** A cursor at `byteOffset` with at least `byteLength` bytes ahead. It is valid until the next call. */
  at(byteOffset: number, byteLength: number): Cursor {
    const { baseOffset, data } = this.#cursor;
    if (byteOffset < baseOffset || byteOffset + byteLength > baseOffset + data.length) {
      const isInOrder = byteOffset >= baseOffset && byteOffset <= baseOffset + data.length;
      const least = Math.min(isInOrder ? 2 * data.length + JUMP_BYTES : JUMP_BYTES, WINDOW_BYTES);
      const wanted = Math.min(Math.max(byteLength, least), this.#source.byteLength - byteOffset);
      const options = { baseOffset: byteOffset, section: this.#section, littleEndian: this.#littleEndian };
      this.#cursor = new Cursor(this.#source.read(byteOffset, wanted), options);
    }
    return this.#cursor.seek(byteOffset - this.#cursor.baseOffset);
  }

  /**
   * Calls `readRecord` until the section ends. Records have no length field, so one that runs out of the window is
   * read again from its start: `readRecord` must change nothing until it has read its last byte.
   */
  forEachRecord(readRecord: (cursor: Cursor) => void, onProgress?: OnProgress): void {
    const total = this.#source.byteLength;
    for (let done = 0, needed = 1; done < total; ) {
      const cursor = this.at(done, needed);
      const windowEnd = cursor.baseOffset + cursor.data.length;
      try {
        for (; !cursor.atEnd; done = cursor.fileOffset) readRecord(cursor);
      } catch (error) {
        if (!(error instanceof FormatError && error.code === "truncated" && windowEnd < total)) throw error;
        if (windowEnd - done >= MAX_RECORD_BYTES) {
          throw cursor.seek(done - cursor.baseOffset).error("limit", "one record passes the limit of 1 GiB");
        }
      }
      needed = 2 * (windowEnd - done) + 1;
      onProgress?.(done, total);
    }
  }
}
