import { allocate, allocateFilled } from "@profkit/primitives/kernel/heap";

const FIRST_BITS = 10;

@unmanaged
export class Slot {
  first: i32;
  second: i32;
  third: i32;
  /** 0 in a free slot. */
  value: i32;
  count: f64;
}

/** A hash table whose keys are three 32-bit numbers. */
@unmanaged
export class Table {
  slots: usize;
  bits: u32;
  size: u32;

  static create(expectedKeys: u32 = 0): Table {
    const table = changetype<Table>(allocate(offsetof<Table>()));
    table.allocateSlots(max<u32>(FIRST_BITS, 33 - clz(expectedKeys)));
    return table;
  }

  /** The key's slot. If it is new, its value is 0, and the caller must set one before the next call. */
  slotOf(first: i32, second: i32, third: i32): Slot {
    const slot = inline.always(this.search(first, second, third));
    return slot.value !== 0 ? slot : this.add(first, second, third);
  }

  clear(): void {
    memory.fill(this.slots, 0, offsetof<Slot>() << this.bits);
    this.size = 0;
  }

  private search(first: i32, second: i32, third: i32): Slot {
    const mask = (u32(1) << this.bits) - 1;
    const mixed = u32(first) * 0x85ebca6b + u32(second) * 0xc2b2ae35 + u32(third);
    let index = ((mixed ^ (mixed >> 15)) * 0x9e3779b1) >> (32 - this.bits);
    while (true) {
      const slot = changetype<Slot>(this.slots + index * offsetof<Slot>());
      if (((slot.first ^ first) | (slot.second ^ second) | (slot.third ^ third)) === 0 || slot.value === 0) return slot;
      index = (index + 1) & mask;
    }
  }

  private add(first: i32, second: i32, third: i32): Slot {
    if (++this.size > u32(1) << (this.bits - 1)) this.grow();
    const slot = this.search(first, second, third);
    slot.first = first;
    slot.second = second;
    slot.third = third;
    return slot;
  }

  private grow(): void {
    const start = this.slots;
    const end = start + (offsetof<Slot>() << this.bits);
    this.allocateSlots(this.bits + 1);
    for (let at = start; at < end; at += offsetof<Slot>()) {
      const old = changetype<Slot>(at);
      if (old.value !== 0)
        memory.copy(changetype<usize>(this.search(old.first, old.second, old.third)), at, offsetof<Slot>());
    }
  }

  private allocateSlots(bits: u32): void {
    this.slots = allocateFilled(u64(offsetof<Slot>()) << bits);
    this.bits = bits;
  }
}
