import { halvesOf } from "@profkit/primitives";

const MAX_LEB_BYTES = 10;

/** Writes blobs and columns of numbers, each after its length. One writer serves file after file. */
export class ColumnWriter {
  private buffer = new Uint8Array(2 ** 22);
  private readonly length = new Uint32Array(1);
  private end = 0;

  blob(bytes: Uint8Array): void {
    this.start(bytes.length, bytes.length);
    this.buffer.set(bytes, this.end);
    this.end += bytes.length;
  }

  column(values: Uint8Array | Uint32Array | BigUint64Array): void {
    this.start(values.length, values.length * Math.min(2 * values.BYTES_PER_ELEMENT, MAX_LEB_BYTES));
    if (values instanceof BigUint64Array) this.end = writeWide(halvesOf(values), this.buffer, this.end);
    else this.end = writeNarrow(values instanceof Uint8Array ? new Uint32Array(values) : values, this.buffer, this.end);
  }

  /** What was written since the last call. It is valid until the next write. */
  take(): Uint8Array {
    const bytes = this.buffer.subarray(0, this.end);
    this.end = 0;
    return bytes;
  }

  private start(length: number, mostBytes: number): void {
    const needed = this.end + MAX_LEB_BYTES + mostBytes;
    if (needed > this.buffer.length) {
      const larger = new Uint8Array(2 * needed);
      larger.set(this.buffer.subarray(0, this.end));
      this.buffer = larger;
    }
    this.length[0] = length;
    this.end = writeNarrow(this.length, this.buffer, this.end);
  }
}

function writeNarrow(values: Uint32Array, output: Uint8Array, start: number): number {
  let at = start;
  for (let row = 0; row < values.length; row++) {
    let value = values[row];
    for (; value > 0x7f; value >>>= 7) output[at++] = value | 0x80;
    output[at++] = value;
  }
  return at;
}

function writeWide(halves: Uint32Array, output: Uint8Array, start: number): number {
  let at = start;
  for (let half = 0; half < halves.length; half += 2) {
    let low = halves[half];
    for (let high = halves[half + 1]; high !== 0 || low > 0x7f; high >>>= 7) {
      output[at++] = low | 0x80;
      low = ((low >>> 7) | (high << 25)) >>> 0;
    }
    output[at++] = low;
  }
  return at;
}
