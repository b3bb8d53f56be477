import { halvesOf } from "@profkit/primitives";
import { resized } from "./columns.js";

// The slots of a large binary do not fit the processor's caches, so this many are fetched at once.
const LOOK_AHEAD = 64;
const LEAST_SLOT_BITS = 6;

/**
 * Numbers GUIDs from 0 in the order in which they are first seen. Its slots are a third the size of a `U64Index`'s,
 * which for millions of GUIDs decides the speed: each holds a row plus 1 and, above that, some bits of the GUID.
 */
export class GuidTable {
  length = 0;
  #halves = new Int32Array(0);
  #slots = new Int32Array(0);
  #shift = 0;

  constructor(expectedGuids = 0) {
    this.#rebuild(Math.max(LEAST_SLOT_BITS, 32 - Math.clz32(1.5 * expectedGuids)));
  }

  static of(guids: Iterable<bigint>): GuidTable {
    const listed = guids instanceof BigUint64Array ? guids : BigUint64Array.from(guids);
    const table = new GuidTable(listed.length);
    table.addAll(listed);
    return table;
  }

  /** The GUIDs by row. */
  get guids(): BigUint64Array {
    return new BigUint64Array(this.#halves.buffer, 0, this.length);
  }

  /** The row of a GUID, or -1. */
  find(guid: bigint): number {
    return this.#rowIn(this.#slotOf(Number(BigInt.asIntN(32, guid)), Number(BigInt.asIntN(32, guid >> 32n))));
  }

  /** Adds some GUIDs, and gives the row of each. */
  addAll(guids: BigUint64Array): Int32Array {
    return this.#rowsOf(guids, true);
  }

  /** The row of each GUID, or -1. */
  getAll(guids: BigUint64Array): Int32Array {
    return this.#rowsOf(guids, false);
  }

  #rowsOf(guids: BigUint64Array, adds: boolean): Int32Array {
    const halves = halvesOf(guids);
    const rows = new Int32Array(guids.length);
    for (let first = 0; first < rows.length; first += LOOK_AHEAD) {
      this.#fillRows(halves, rows, first, Math.min(first + LOOK_AHEAD, rows.length), adds);
    }
    return rows;
  }

  #fillRows(halves: Uint32Array, rows: Int32Array, first: number, end: number, adds: boolean): void {
    // These loads, of the slots and then of their GUIDs, overlap, where the lookups would wait for each in turn.
    for (let i = first; i < end; i++) rows[i] = this.#slots[this.#homeOf(halves[2 * i] | 0, halves[2 * i + 1] | 0)];
    const mask = this.#slots.length - 1;
    for (let i = first; i < end; i++) rows[i] = rows[i] === 0 ? 0 : this.#halves[2 * ((rows[i] & mask) - 1)];
    for (let i = first; i < end; i++) {
      const low = halves[2 * i] | 0;
      const high = halves[2 * i + 1] | 0;
      const slot = this.#slotOf(low, high);
      rows[i] = adds && this.#slots[slot] === 0 ? this.#append(slot, low, high) : this.#rowIn(slot);
    }
  }

  #homeOf(low: number, high: number): number {
    return Math.imul(low ^ Math.imul(high, 0x85eb_ca6b), 0x9e37_79b1) >>> this.#shift;
  }

  /** The slot that holds a GUID, or the free one where it belongs. */
  #slotOf(low: number, high: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = this.#homeOf(low, high); ; slot = (slot + 1) & mask) {
      const entry = slots[slot];
      if (entry === 0) return slot;
      if (((entry ^ high) & ~mask) !== 0) continue;
      const at = 2 * ((entry & mask) - 1);
      if (this.#halves[at] === low && this.#halves[at + 1] === high) return slot;
    }
  }

  #rowIn(slot: number): number {
    return (this.#slots[slot] & (this.#slots.length - 1)) - 1;
  }

  #append(slot: number, low: number, high: number): number {
    const row = this.length++;
    this.#halves[2 * row] = low;
    this.#halves[2 * row + 1] = high;
    this.#slots[slot] = (high & -this.#slots.length) | (row + 1);
    if (2 * this.length === this.#halves.length) this.#rebuild(34 - this.#shift);
    return row;
  }

  // The table is full at three quarters of its slots.
  #rebuild(slotBits: number): void {
    const halves = resized(this.#halves, 3 * 2 ** (slotBits - 1));
    // A fresh page that is read before it is written is faulted in twice.
    const slots = new Int32Array(2 ** slotBits).fill(0);
    this.#halves = halves;
    this.#slots = slots;
    this.#shift = 32 - slotBits;
    for (let row = 0; row < this.length; row++) {
      const high = halves[2 * row + 1];
      slots[this.#slotOf(halves[2 * row], high)] = (high & -slots.length) | (row + 1);
    }
  }
}
