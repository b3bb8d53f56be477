import { allocate } from "@profkit/primitives/kernel/heap";

/** Finds rows by a column of 64-bit hashes. A slot holds a row plus 1, or 0 while it is free. */
@unmanaged
export class KeyIndex {
  keys: usize;
  slots: usize;
  mask: u32;

  static create(keys: usize, capacity: u32): KeyIndex {
    const index = changetype<KeyIndex>(allocate(offsetof<KeyIndex>()));
    index.keys = keys;
    index.mask = ((u32(-1) >> clz(capacity | 1)) << 1) | 1;
    index.slots = allocate(4 * (u64(index.mask) + 1));
    return index;
  }

  /** The first slot that has the key or is free. */
  first(key: u64): usize {
    return this.seek(key, u32((key * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15)) >> 32));
  }

  /** The same after a slot, for keys that several rows share. */
  next(key: u64, slot: usize): usize {
    return this.seek(key, (u32(slot - this.slots) >> 2) + 1);
  }

  /** The first row with the key, or -1. */
  find(key: u64): i32 {
    return load<u32>(this.first(key)) - 1;
  }

  add(row: u32): void {
    const key = load<u64>(this.keys + 8 * row);
    let slot = this.first(key);
    while (load<u32>(slot) !== 0) slot = this.next(key, slot);
    store<u32>(slot, row + 1);
  }

  private seek(key: u64, from: u32): usize {
    let slot = this.slots + 4 * (from & this.mask);
    for (let at = from; load<u32>(slot) !== 0 && load<u64>(this.keys + 8 * (load<u32>(slot) - 1)) !== key; ) {
      slot = this.slots + 4 * (++at & this.mask);
    }
    return slot;
  }
}
