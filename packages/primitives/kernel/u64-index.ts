import { allocateFilled } from "./heap";

// A slot holds a key and its row plus 1. A row of 0 there marks a free slot.
const SLOT_BYTES: usize = 12;
const LEAST_BITS: u32 = 6;

/** A hash table from 64-bit keys to rows. Zeroed memory is an empty one. */
@unmanaged
export class U64Index {
  count: u32;
  private bits: u32;
  private slots: usize;

  /** The row of a key, or -1. */
  get(key: u64): i32 {
    return this.bits === 0 ? -1 : load<i32>(this.slotOf(key), 8) - 1;
  }

  /** Gives a new key the row `row`. Returns the key's row, which for a known key is the one that it already had. */
  add(key: u64, row: u32): u32 {
    if ((this.count + 1) * 2 > u32(1) << this.bits) this.resize(max(LEAST_BITS, this.bits + 2));
    const slot = this.slotOf(key);
    const known = load<u32>(slot, 8);
    if (known !== 0) return known - 1;
    store<u64>(slot, key);
    store<u32>(slot, row + 1, 8);
    this.count++;
    return row;
  }

  /** Makes room for that many keys in all. */
  reserve(keyCount: u32): void {
    const bits = max(LEAST_BITS, u32(64 - clz(2 * u64(keyCount) + 1)));
    if (bits > this.bits) this.resize(bits);
  }

  /** Empties it, without touching its memory, which may have been released. */
  forget(): void {
    this.count = this.bits = 0;
  }

  private slotOf(key: u64): usize {
    const mask = (u32(1) << this.bits) - 1;
    let index = ((u32(key) ^ (u32(key >> 32) * 0x85ebca6b)) * 0x9e3779b1) >> (32 - this.bits);
    let slot = this.slots + SLOT_BYTES * index;
    while (load<u32>(slot, 8) !== 0 && load<u64>(slot) !== key) {
      index = (index + 1) & mask;
      slot = this.slots + SLOT_BYTES * index;
    }
    return slot;
  }

  private resize(bits: u32): void {
    const old = this.slots;
    const end = this.bits === 0 ? old : old + (SLOT_BYTES << this.bits);
    this.slots = allocateFilled(u64(SLOT_BYTES) << u64(bits));
    this.bits = bits;
    for (let from = old; from < end; from += SLOT_BYTES) {
      if (load<u32>(from, 8) === 0) continue;
      const slot = this.slotOf(load<u64>(from));
      store<u64>(slot, load<u64>(from));
      store<u32>(slot, load<u32>(from, 8), 8);
    }
  }
}
