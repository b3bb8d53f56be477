import { halvesOf } from "@profkit/primitives";

/** A growing column of 64-bit values. `values` and `halves` are one memory, and are replaced when it grows. */
export class U64Column {
  values: BigUint64Array = new BigUint64Array(8);
  halves: Uint32Array = halvesOf(this.values);
  length = 0;

  /** Appends zeros and returns the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.values.length) {
      const larger = new BigUint64Array(Math.max(this.length, 2 * this.values.length));
      larger.set(this.values);
      this.values = larger;
      this.halves = halvesOf(larger);
    }
    return start;
  }

  push(value: bigint): void {
    const at = this.extend(1);
    this.values[at] = value;
  }

  pushHalves(low: number, high: number): void {
    const at = this.extend(1);
    this.halves[2 * at] = low;
    this.halves[2 * at + 1] = high;
  }

  /** Appends rows of another column, given as its halves. */
  pushRows(halves: Uint32Array, start: number, count: number): void {
    const at = this.extend(count);
    const target = this.halves;
    for (let i = 0; i < 2 * count; i++) target[2 * at + i] = halves[2 * start + i];
  }

  /** Appends values that lie at any alignment, in either byte order. */
  pushEncoded(view: DataView, byteOffset: number, count: number, littleEndian: boolean): void {
    const start = this.extend(count);
    const { halves } = this;
    const lowOffset = littleEndian ? 0 : 4;
    for (let i = 0, at = byteOffset; i < count; i++, at += 8) {
      halves[2 * (start + i)] = view.getUint32(at + lowOffset, littleEndian);
      halves[2 * (start + i) + 1] = view.getUint32(at + 4 - lowOffset, littleEndian);
    }
  }

  finish(): BigUint64Array {
    return this.values.subarray(0, this.length);
  }
}

/** Whether two 64-bit cells, given as halves, are equal. */
export function sameCell(a: Uint32Array, aRow: number, b: Uint32Array, bRow: number): boolean {
  return a[2 * aRow] === b[2 * bRow] && a[2 * aRow + 1] === b[2 * bRow + 1];
}

/** The upper halves of a column, ORed: a cheap bound on its largest value. */
export function highBitsOf(halves: Uint32Array): number {
  let bits = 0;
  let i = 1;
  for (; i + 6 < halves.length; i += 8) bits |= halves[i] | halves[i + 2] | halves[i + 4] | halves[i + 6];
  for (; i < halves.length; i += 2) bits |= halves[i];
  return bits;
}
