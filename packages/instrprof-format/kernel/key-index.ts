import { Arena, newArena, Vector } from "./vector";

export const ABSENT: usize = usize.MAX_VALUE;

const KEYS_AHEAD: usize = 32;
const sink = memory.data(8, 8);

/** Numbers keys of two 64-bit words, in the order in which they are first seen. */
@unmanaged
export class KeyIndex {
  firsts: Vector;
  seconds: Vector;
  /** A key's number plus 1 below the top of its hash, or 0. At most half are in use. */
  slots: Vector;
  /** Keys tend to come again in the order in which they first did, so this one is tried before any slot. */
  expected: usize;

  @inline get length(): usize {
    return this.firsts.length64;
  }

  /** The key's number, or `ABSENT`. */
  @inline find(first: u64, second: u64): usize {
    const key = this.isExpected(first, second) ? this.expected : load<usize>(this.slotOf(first, second)) - 1;
    this.expected = key + 1;
    return key;
  }

  /** The key's number, which for a new key is the former length. */
  add(first: u64, second: u64): usize {
    if (this.isExpected(first, second)) return this.expected++;
    const slot = this.slotOf(first, second);
    if (load<usize>(slot) === 0) {
      this.firsts.push64(first);
      this.seconds.push64(second);
      store<u64>(slot, (u64(hashOf(first, second)) << 32) | this.length);
    }
    this.expected = load<usize>(slot);
    if (this.length * 2 > this.slots.length64) this.reserve(this.length);
    return this.expected - 1;
  }

  /**
   * Call this before adding key `row` of some columns, where `seconds` may be 0. If that will need a slot, it reads those
   * of the next few keys together, so that their cache misses overlap. Returns the row up to which it need not be called.
   */
  @inline lookAhead(firsts: usize, seconds: usize, row: usize, count: usize): usize {
    const isNext = this.isExpected(load<u64>(firsts + 8 * row), seconds === 0 ? 0 : load<u64>(seconds + 8 * row));
    return isNext ? row + 1 : this.touchSlots(firsts, seconds, row, min(row + KEYS_AHEAD, count));
  }

  /** Makes room for that many keys in all. */
  reserve(keyCount: usize): void {
    if (keyCount * 2 <= this.slots.length64) return;
    this.firsts.reserve(8 * u64(keyCount - this.length));
    this.seconds.reserve(8 * u64(keyCount - this.length));
    const scratch = newArena();
    const old = scratch.vector();
    old.swap(this.slots);
    this.slots.zeros(u64(8) << (64 - clz(2 * u64(keyCount) - 1)));
    for (let at: usize = 0; at < old.length64; at++) {
      if (old.get64(at) !== 0) this.place(old.get64(at));
    }
    scratch.free();
  }

  @inline private isExpected(first: u64, second: u64): bool {
    const key = this.expected;
    return key < this.length && this.firsts.get64(key) === first && this.seconds.get64(key) === second;
  }

  private touchSlots(firsts: usize, seconds: usize, start: usize, end: usize): usize {
    const shift = clz(this.slots.length64 - 1);
    let touched: u64 = 0;
    for (let row = start; row < end; row++) {
      const second: u64 = seconds === 0 ? 0 : load<u64>(seconds + 8 * row);
      touched |= this.slots.get64(hashOf(load<u64>(firsts + 8 * row), second) >> shift);
    }
    // A load whose value is unused would be compiled away.
    store<u64>(sink, touched);
    return end;
  }

  private place(cell: u64): void {
    const mask = this.slots.length64 - 1;
    let slot = usize(cell >> 32) >> clz(mask);
    while (this.slots.get64(slot) !== 0) slot = (slot + 1) & mask;
    this.slots.set64(slot, cell);
  }

  private slotOf(first: u64, second: u64): usize {
    const hash = hashOf(first, second);
    const mask = this.slots.length64 - 1;
    let slot = hash >> clz(mask);
    for (let cell = this.slots.get64(slot); cell !== 0; cell = this.slots.get64(slot)) {
      const key = usize(cell) - 1;
      if (usize(cell >> 32) === hash && this.firsts.get64(key) === first && this.seconds.get64(key) === second) break;
      slot = (slot + 1) & mask;
    }
    return this.slots.data + 8 * slot;
  }
}

export function hashOf(first: u64, second: u64): usize {
  const multiplier = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
  return usize(((first ^ rotl(second * multiplier, 32)) * multiplier) >> 32);
}

export function newKeyIndex(arena: Arena): KeyIndex {
  const index = changetype<KeyIndex>(arena.zeros(offsetof<KeyIndex>()));
  index.firsts = arena.vector();
  index.seconds = arena.vector();
  index.slots = arena.vector();
  index.reserve(8);
  return index;
}
