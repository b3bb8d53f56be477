import { allocate } from "@profkit/primitives/kernel/heap";

const touched = memory.data(4);

/** Brings some rows of a column into the cache. */
export function touch(column: usize, rowBytes: u32, rows: usize, count: u32): void {
  let bits: u32 = 0;
  for (let at: u32 = 0; at < count; at++) bits |= load<u8>(column + rowBytes * load<u32>(rows + 4 * at));
  store<u32>(touched, bits);
}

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
    return this.seek(key, u32(key));
  }

  /** The same after a slot, for keys that several rows share. */
  next(key: u64, slot: usize): usize {
    return this.seek(key, (u32(slot - this.slots) >> 2) + 1);
  }

  /** The first row with the key, or -1. */
  find(key: u64): i32 {
    return load<u32>(this.first(key)) - 1;
  }

  /**
   * Writes the row in each key's first slot, which is the key's own more often than not, or 0. These loads do not wait
   * for each other, so a batch brings into the cache what one search after another would wait for.
   */
  guessRows(keys: usize, count: u32, rows: usize): void {
    for (let at: u32 = 0; at < count; at++) {
      const slot = load<u32>(this.slots + 4 * (load<u32>(keys + 8 * at) & this.mask));
      store<u32>(rows + 4 * at, max<u32>(slot, 1) - 1);
    }
    touch(this.keys, 8, rows, count);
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
