import { closeSync, fstatSync, openSync, read } from "node:fs";
import { isCompressed } from "./compressed-input.js";
import { readInput } from "./input.js";

/** A file whose `byteLength` is undefined is a stream, and is not read before its turn. */
interface Queued {
  readonly path: string;
  readonly byteLength?: number;
}

const FILES_AHEAD = 3;
const MAX_FILE_BYTES = 2 ** 30;
const MAX_BYTES_AHEAD = 2 ** 26;

/**
 * Reads a list of inputs in order, as `readInput` does. The next few are read on other threads meanwhile, into buffers
 * that are used again, so memory stays flat.
 */
export class ReadAhead {
  private readonly inputs: readonly Queued[];
  private readonly depth: number;
  private readonly buffers: Uint8Array[] = [];
  private readonly pending: Promise<Uint8Array | undefined>[] = [];
  private taken = 0;

  constructor(inputs: readonly Queued[]) {
    const largest = inputs.reduce((most, { byteLength = 0 }) => Math.max(most, byteLength), 1);
    this.inputs = inputs;
    this.depth = Math.min(FILES_AHEAD, Math.floor(MAX_BYTES_AHEAD / largest));
  }

  /** The next input's bytes, which hold only until the next call. */
  async next(): Promise<Uint8Array> {
    const end = Math.min(this.taken + this.depth + 1, this.inputs.length);
    for (let index = this.taken + this.pending.length; index < end; index++) {
      this.pending.push(this.readPlainFile(index).catch(() => undefined));
    }
    const { path } = this.inputs[this.taken++];
    // `readInput` deals with all that is unusual, errors included.
    return (await this.pending.shift()) ?? readInput(path);
  }

  private async readPlainFile(index: number): Promise<Uint8Array | undefined> {
    const { path, byteLength } = this.inputs[index];
    if (byteLength === undefined || byteLength > MAX_FILE_BYTES) return undefined;
    const descriptor = openSync(path, "r");
    try {
      const { size } = fstatSync(descriptor);
      const slot = index % (this.depth + 1);
      if (!(this.buffers[slot]?.length >= size)) this.buffers[slot] = new Uint8Array(size + (size >> 3));
      const bytes = this.buffers[slot].subarray(0, size);
      const got = await new Promise((resolve) => read(descriptor, bytes, 0, size, 0, (_, count) => resolve(count)));
      return got === size && !isCompressed(bytes) ? bytes : undefined;
    } finally {
      closeSync(descriptor);
    }
  }
}
