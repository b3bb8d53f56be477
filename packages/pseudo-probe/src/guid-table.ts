// The slots of a large binary do not fit the processor's caches, so this many are fetched at once.
const LOOK_AHEAD = 256;
const LEAST_SLOT_BITS = 6;

// The home slots of the GUIDs in hand. One more cell takes what was fetched, so that the optimizer keeps the loads.
const homes = new Int32Array(LOOK_AHEAD + 1);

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
    this.#rebuild(expectedGuids);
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
    const [low, high] = [Number(BigInt.asIntN(32, guid)), Number(BigInt.asIntN(32, guid >> 32n))];
    const mask = -1 >>> this.#shift;
    const slot = slotOf(this.#slots, this.#halves, mask, hash(low, high) >>> this.#shift, low, high);
    return (this.#slots[slot] & mask) - 1;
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
    const keys = new Int32Array(guids.buffer, guids.byteOffset, 2 * guids.length);
    const rows = new Int32Array(guids.length);
    for (let first = 0; first < rows.length; first += LOOK_AHEAD) {
      const count = Math.min(LOOK_AHEAD, rows.length - first);
      if (adds && 2 * (this.length + count) > this.#halves.length) this.#rebuild(2 * (this.length + count));
      fetchSlots(this.#slots, this.#shift, keys, first, count);
      this.#fillRows(keys, rows, first, count, adds);
    }
    return rows;
  }

  #fillRows(keys: Int32Array, rows: Int32Array, first: number, count: number, adds: boolean): void {
    const slots = this.#slots;
    const halves = this.#halves;
    const mask = (-1 >>> this.#shift) | 0;
    let length = this.length;
    for (let i = 0, at = first; i < count; i++, at++) {
      const low = keys[2 * at];
      const high = keys[2 * at + 1];
      const slot = slotOf(slots, halves, mask, homes[i], low, high);
      if (adds && slots[slot] === 0) {
        halves[2 * length] = low;
        halves[2 * length + 1] = high;
        slots[slot] = (high & ~mask) | ++length;
      }
      rows[at] = (slots[slot] & mask) - 1;
    }
    this.length = length;
  }

  // The table is full at three quarters of its slots.
  #rebuild(room: number): void {
    const slotBits = Math.max(LEAST_SLOT_BITS, 32 - Math.clz32(1.5 * room));
    const { guids } = this;
    this.#halves = new Int32Array(3 * 2 ** (slotBits - 1));
    // A fresh page that is read before it is written is faulted in twice.
    this.#slots = new Int32Array(2 ** slotBits).fill(0);
    this.#shift = 32 - slotBits;
    this.length = 0;
    this.addAll(guids);
  }
}

function hash(low: number, high: number): number {
  return Math.imul(low ^ Math.imul(high, 0x85eb_ca6b), 0x9e37_79b1);
}

/** Fills `homes`, and loads those slots. The fewer instructions lie between the loads, the more of them overlap. */
function fetchSlots(slots: Int32Array, shift: number, keys: Int32Array, first: number, count: number): void {
  for (let i = 0; i < count; i++) homes[i] = hash(keys[2 * (first + i)], keys[2 * (first + i) + 1]) >>> shift;
  let seen = 0;
  for (let i = 3; i < count; i += 4)
    seen ^= slots[homes[i - 3]] ^ slots[homes[i - 2]] ^ slots[homes[i - 1]] ^ slots[homes[i]];
  homes[LOOK_AHEAD] = seen;
}

/** The slot that holds a GUID, or the free one where it belongs. */
function slotOf(slots: Int32Array, halves: Int32Array, mask: number, home: number, low: number, high: number): number {
  for (let slot = home; ; slot = (slot + 1) & mask) {
    const entry = slots[slot];
    if (entry === 0) return slot;
    if (((entry ^ high) & ~mask) !== 0) continue;
    const at = 2 * ((entry & mask) - 1);
    if (halves[at] === low && halves[at + 1] === high) return slot;
  }
}
