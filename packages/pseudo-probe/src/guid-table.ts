import { halvesOf, U64Index } from "@profkit/primitives";
import { resized } from "./columns.js";

const RECENT_GUIDS = 2 ** 13;

/** Numbers GUIDs from 0 in the order in which they are first seen. */
export class GuidTable {
  readonly #index: U64Index;
  #halves = new Uint32Array(64);
  // Neighbouring functions share their inlinees, and the whole index is too large for the processor's caches. This
  // small one has four cells a slot: low half, high half, row + 1, and a spare.
  readonly #recent = new Int32Array(4 * RECENT_GUIDS);
  length = 0;

  constructor(expectedGuids = 0) {
    this.#index = new U64Index(expectedGuids);
  }

  static of(guids: Iterable<bigint>): GuidTable {
    const table = new GuidTable();
    const halves = halvesOf(BigUint64Array.from(guids));
    for (let i = 0; i < halves.length; i += 2) table.add(halves[i], halves[i + 1]);
    return table;
  }

  /** The GUIDs by row. */
  get guids(): BigUint64Array {
    return new BigUint64Array(this.#halves.buffer, 0, this.length);
  }

  /** The row of a GUID, which is new if it equals the former `length`. */
  add(low: number, high: number): number {
    const recent = this.#recent;
    const slot = 4 * (low & (RECENT_GUIDS - 1));
    const isRecent = recent[slot] === (low | 0) && recent[slot + 1] === (high | 0) && recent[slot + 2] !== 0;
    return isRecent ? recent[slot + 2] - 1 : this.#addToIndex(low, high, slot);
  }

  /** The row of a GUID, or -1. */
  get(low: number, high: number): number {
    return this.#index.get(low, high);
  }

  find(guid: bigint): number {
    return this.#index.find(guid);
  }

  #addToIndex(low: number, high: number, slot: number): number {
    const row = this.#index.add(low, high, this.length);
    if (row === this.length) this.#append(low, high);
    this.#recent[slot] = low;
    this.#recent[slot + 1] = high;
    this.#recent[slot + 2] = row + 1;
    return row;
  }

  #append(low: number, high: number): void {
    const at = 2 * this.length++;
    if (at === this.#halves.length) this.#halves = resized(this.#halves, 2 * at);
    this.#halves[at] = low;
    this.#halves[at + 1] = high;
  }
}
