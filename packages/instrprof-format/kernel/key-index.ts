import { Arena, Vector } from "./vector";

export const ABSENT: usize = usize.MAX_VALUE;

/** Numbers keys of two 64-bit words, in the order in which they are first seen. */
@unmanaged
export class KeyIndex {
  firsts: Vector;
  seconds: Vector;
  /** A key's number plus 1, or 0. At most half are in use. */
  slots: Vector;

  @inline get length(): usize {
    return this.firsts.length64;
  }

  /** The key's number, or `ABSENT`. */
  @inline find(first: u64, second: u64): usize {
    return load<usize>(this.slotOf(first, second)) - 1;
  }

  /** The key's number, which for a new key is the former length. */
  add(first: u64, second: u64): usize {
    const slot = this.slotOf(first, second);
    if (load<usize>(slot) !== 0) return load<usize>(slot) - 1;
    this.firsts.push64(first);
    this.seconds.push64(second);
    store<usize>(slot, this.length);
    if (this.length * 2 > this.slots.length32) this.reserve(this.length);
    return this.length - 1;
  }

  /** Makes room for that many keys in all. */
  reserve(keyCount: usize): void {
    if (keyCount * 2 <= this.slots.length32) return;
    this.firsts.reserve(8 * u64(keyCount - this.length));
    this.seconds.reserve(8 * u64(keyCount - this.length));
    this.slots.byteLength = 0;
    this.slots.zeros(u64(4) << (64 - clz(2 * u64(keyCount) - 1)));
    for (let key: usize = 0; key < this.length; key++) {
      store<usize>(this.slotOf(this.firsts.get64(key), this.seconds.get64(key)), key + 1);
    }
  }

  private slotOf(first: u64, second: u64): usize {
    const multiplier = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
    const mixed = (first ^ rotl(second * multiplier, 32)) * multiplier;
    const mask = this.slots.length32 - 1;
    let slot = usize(mixed >> (32 + u64(clz(mask))));
    for (let key = this.slots.get32(slot); key !== 0; key = this.slots.get32(slot)) {
      if (this.firsts.get64(key - 1) === first && this.seconds.get64(key - 1) === second) break;
      slot = (slot + 1) & mask;
    }
    return this.slots.data + 4 * slot;
  }
}

export function newKeyIndex(arena: Arena): KeyIndex {
  const index = changetype<KeyIndex>(arena.zeros(offsetof<KeyIndex>()));
  index.firsts = arena.vector();
  index.seconds = arena.vector();
  index.slots = arena.vector();
  index.reserve(8);
  return index;
}
