/** A hash table from 64-bit keys, given as 32-bit halves, to row numbers. It makes no object or `bigint` per key. */
export class U64Index {
  // Three cells a slot: low half, high half, row + 1. A last cell of 0 marks a free slot.
  private cells: Int32Array;
  private shift: number;
  private count = 0;

  /** With `expectedKeys` the table is allocated once; it grows if more come. */
  constructor(expectedKeys = 0) {
    const bits = bitsFor(expectedKeys);
    this.cells = new Int32Array(3 * 2 ** bits);
    this.shift = 32 - bits;
  }

  get size(): number {
    return this.count;
  }

  /** The row of a key, or -1. */
  get(low: number, high: number): number {
    return this.cells[this.slotOf(low | 0, high | 0) + 2] - 1;
  }

  /** The row of a key that is already a `bigint`, or -1. */
  find(key: bigint): number {
    return this.get(Number(key & 0xffff_ffffn), Number(key >> 32n));
  }

  /** Gives a new key the row `row`. Returns the key's row, which for a known key is the one that it already had. */
  add(low: number, high: number, row: number): number {
    const { cells } = this;
    const slot = this.slotOf(low | 0, high | 0);
    if (cells[slot + 2] !== 0) return cells[slot + 2] - 1;
    cells[slot] = low;
    cells[slot + 1] = high;
    cells[slot + 2] = row + 1;
    if (++this.count * 4 > cells.length) this.resize(33 - this.shift);
    return row;
  }

  /** Makes room for that many keys in all, in one step. */
  reserve(expectedKeys: number): void {
    if (expectedKeys * 4 > this.cells.length) this.resize(bitsFor(expectedKeys));
  }

  private slotOf(low: number, high: number): number {
    const { cells } = this;
    let slot = 3 * (Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> this.shift);
    while (cells[slot + 2] !== 0 && (cells[slot] !== low || cells[slot + 1] !== high)) {
      slot = slot + 3 === cells.length ? 0 : slot + 3;
    }
    return slot;
  }

  private resize(bits: number): void {
    const old = this.cells;
    this.cells = new Int32Array(3 * 2 ** bits);
    this.shift = 32 - bits;
    this.count = 0;
    for (let slot = 0; slot < old.length; slot += 3) {
      if (old[slot + 2] !== 0) this.add(old[slot], old[slot + 1], old[slot + 2] - 1);
    }
  }
}

function bitsFor(keyCount: number): number {
  return Math.max(4, Math.ceil(Math.log2(keyCount * 1.5 + 1)));
}
