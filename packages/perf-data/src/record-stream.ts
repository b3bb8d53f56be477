import { Cursor, FormatError } from "@profkit/primitives";
import { RECORD_HEADER_BYTES } from "./constants.js";
import { type PerfKernel, RecordFault } from "./timeline.js";

/** Reads a record that is not a sample, and returns how many bytes after it belong to it. */
export type RecordHandler = (record: Cursor) => number;

// Far more than the 64 KiB that a record can have.
const WINDOW_BYTES = 2 ** 18;
const DAMAGE_REMEDY = "The file is damaged. Check that it was copied whole and in binary mode, or record again.";

/** Cuts chunks of any size into records. The kernel takes the samples, and a handler the rest. */
export class RecordStream {
  private readonly kernel: PerfKernel;
  private readonly handle: RecordHandler;
  private readonly section: string | undefined;
  private readonly window: number;
  /** Where in the file, or in `section`, the window begins. */
  private byteOffset: number;
  private held = 0;
  private toSkip = 0;

  constructor(kernel: PerfKernel, handle: RecordHandler, byteOffset: number, section?: string) {
    this.kernel = kernel;
    this.handle = handle;
    this.byteOffset = byteOffset;
    this.section = section;
    this.window = kernel.allocate(WINDOW_BYTES);
  }

  get isInsideRecord(): boolean {
    return this.held > 0 || this.toSkip > 0;
  }

  push(chunk: Uint8Array): void {
    for (let done = 0; done < chunk.length; ) {
      const piece = chunk.subarray(done, done + WINDOW_BYTES - this.held);
      this.kernel.bytes.set(piece, this.window + this.held);
      done += piece.length;
      const end = this.window + this.held + piece.length;
      const rest = this.readWholeRecords(end);
      this.kernel.bytes.copyWithin(this.window, rest, end);
      this.byteOffset += rest - this.window;
      this.held = end - rest;
    }
  }

  /** Returns the address of the first byte that it has not read. */
  private readWholeRecords(end: number): number {
    for (let at = this.window; ; ) {
      const skipped = Math.min(this.toSkip, end - at);
      this.toSkip -= skipped;
      at = this.scan(at + skipped, end);
      const { bytes } = this.kernel;
      const byteLength = bytes[at + 6] | (bytes[at + 7] << 8);
      if (end - at < RECORD_HEADER_BYTES || end - at < byteLength) return at;
      this.toSkip = this.readRecord(bytes.slice(at, at + byteLength), at);
      at += byteLength;
    }
  }

  private scan(start: number, end: number): number {
    try {
      return this.kernel.exports.scan(start, end) >>> 0;
    } catch (error) {
      throw error instanceof RecordFault ? this.damage(error.message, error.address) : error;
    }
  }

  private readRecord(record: Uint8Array, address: number): number {
    const baseOffset = this.byteOffset + address - this.window;
    try {
      return this.handle(new Cursor(record, { baseOffset, section: this.section }));
    } catch (error) {
      // The record is all there, so the file is not cut short.
      const isShort = error instanceof FormatError && error.code === "truncated";
      throw isShort ? this.damage("a record is too short for its type", address) : error;
    }
  }

  private damage(message: string, address: number): FormatError {
    const byteOffset = this.byteOffset + address - this.window;
    return new FormatError({ code: "malformed", message, byteOffset, section: this.section, remedy: DAMAGE_REMEDY });
  }
}
