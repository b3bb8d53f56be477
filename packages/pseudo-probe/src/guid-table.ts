import { halvesOf, U64Index } from "@profkit/primitives";
import { resized } from "./columns.js";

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

  /** The row of a GUID, which is new if it equals the former `length`. */
  add(low: number, high: number): number {
    const row = this.#index.add(low, high, this.length);
    if (row === this.length) this.#append(low, high);
    return row;
  }

  /** The row of a GUID, or -1. */
  get(low: number, high: number): number {
    return this.#index.get(low, high);
  }

  find(guid: bigint): number {
    return this.#index.find(guid);
  }

  /** Adds some GUIDs, and gives the row of each. */
  addAll(guids: BigUint64Array): Uint32Array {
    const halves = halvesOf(guids);
    const rows = new Uint32Array(guids.length);
    for (let i = 0; i < rows.length; i++) rows[i] = this.add(halves[2 * i], halves[2 * i + 1]);
    return rows;
  }

  #append(low: number, high: number): void {
    const at = 2 * this.length++;
    if (at === this.#halves.length) this.#halves = resized(this.#halves, 2 * at);
    this.#halves[at] = low;
    this.#halves[at + 1] = high;
  }
}
