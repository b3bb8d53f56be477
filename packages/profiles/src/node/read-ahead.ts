import { closeSync, openSync, read, readSync } from "node:fs";
import { compressionOf } from "@profkit/primitives/compression";
import { newReadBuffer } from "@profkit/primitives/node";
import type { MergeInput } from "./inputs.js";

const FILES_AHEAD = 3;
const MAX_FILE_BYTES = 2 ** 30;
const MAX_BYTES_AHEAD = 2 ** 26;
// Below this, handing a read to another thread costs more than the read.
const MIN_BYTES_FOR_A_THREAD = 2 ** 19;

/**
 * Reads a list of plain files in order. The next few are read on other threads meanwhile, into buffers that are used
 * again, so memory stays flat.
 */
export class ReadAhead {
  private readonly inputs: readonly MergeInput[];
  private readonly depth: number;
  private readonly buffers: Uint8Array[] = [];
  private readonly pending: Promise<Uint8Array | undefined>[] = [];
  private taken = 0;

  constructor(inputs: readonly MergeInput[]) {
    const largest = inputs.reduce((most, { byteLength = 0 }) => Math.max(most, byteLength), 1);
    const pays = inputs.length > 1 && largest >= MIN_BYTES_FOR_A_THREAD;
    this.inputs = inputs;
    this.depth = pays ? Math.min(FILES_AHEAD, Math.floor(MAX_BYTES_AHEAD / largest)) : 0;
  }

  /**
   * The next input's bytes, which hold only until the next call. All that is unusual gives undefined, and is for the
   * caller to read: a stream, compressed data, a file whose size has changed, or an error.
   */
  async next(): Promise<Uint8Array | undefined> {
    const end = Math.min(this.taken + this.depth + 1, this.inputs.length);
    for (let index = this.taken + this.pending.length; index < end; index++) {
      this.pending.push(this.readPlainFile(index).catch(() => undefined));
    }
    this.taken++;
    const bytes = await this.pending.shift();
    // The caller's own read must not fail for want of the descriptors that are held here.
    if (bytes === undefined) await Promise.all(this.pending);
    return bytes;
  }

  private async readPlainFile(index: number): Promise<Uint8Array | undefined> {
    const { path, byteLength } = this.inputs[index];
    if (byteLength === undefined || byteLength > MAX_FILE_BYTES) return undefined;
    const slot = index % (this.depth + 1);
    // One byte more is asked for, to notice a file that has grown.
    const wanted = byteLength + 1;
    if (!(this.buffers[slot]?.length >= wanted)) this.buffers[slot] = newReadBuffer(wanted + (wanted >> 3));
    const buffer = this.buffers[slot];
    const descriptor = openSync(path, "r");
    try {
      const got =
        this.depth === 0
          ? readSync(descriptor, buffer, 0, wanted, 0)
          : await new Promise((resolve) => read(descriptor, buffer, 0, wanted, 0, (_, count) => resolve(count)));
      const bytes = buffer.subarray(0, byteLength);
      return got === byteLength && !compressionOf(bytes) ? bytes : undefined;
    } finally {
      closeSync(descriptor);
    }
  }
}
