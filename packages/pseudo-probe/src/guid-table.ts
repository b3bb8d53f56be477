import { halvesOf, U64Index } from "@profkit/primitives";
import { resized } from "./columns.js";

// The index of a large binary is far larger than the processor's caches, so this many slots are fetched at once.
const LOOK_AHEAD = 128;

/** Numbers GUIDs from 0 in the order in which they are first seen. */
export class GuidTable {
  readonly #index: U64Index;
  #halves = new Uint32Array(64);
  length = 0;

  constructor(expectedGuids = 0) {
    this.#index = new U64Index(expectedGuids);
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

  find(guid: bigint): number {
    return this.#index.find(guid);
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
      const end = Math.min(first + LOOK_AHEAD, rows.length);
      rows[first] = this.#index.prefetch(halves, first, end);
      for (let i = first; i < end; i++) {
        const low = halves[2 * i] | 0;
        const high = halves[2 * i + 1] | 0;
        rows[i] = adds ? this.#add(low, high) : this.#index.get(low, high);
      }
    }
    return rows;
  }

  #add(low: number, high: number): number {
    const row = this.#index.add(low, high, this.length);
    if (row === this.length) this.#append(low, high);
    return row;
  }

  #append(low: number, high: number): void {
    const at = 2 * this.length++;
    if (at === this.#halves.length) this.#halves = resized(this.#halves, 2 * at);
    this.#halves[at] = low;
    this.#halves[at + 1] = high;
  }
}
