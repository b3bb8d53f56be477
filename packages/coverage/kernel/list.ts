import { allocateDirty } from "@profkit/primitives/kernel/heap";

/** A growing array of bytes. It must not grow between a `heapTop` and its `release`. */
@unmanaged
export class List {
  data: usize;
  end: usize;
  limit: usize;

  get byteLength(): usize {
    return this.end - this.data;
  }

  clear(): void {
    this.end = this.data;
  }

  /** Appends bytes that the caller overwrites, and returns their address. Earlier addresses no longer hold. */
  push(byteLength: usize): usize {
    if (byteLength > this.limit - this.end) this.grow(byteLength);
    const start = this.end;
    this.end = start + byteLength;
    return start;
  }

  pushAddress(address: usize): void {
    store<usize>(this.push(4), address);
  }

  private grow(byteLength: usize): void {
    const held = this.byteLength;
    const capacity = max<u64>(u64(held) + byteLength, max<u64>(4 * u64(held), 4096));
    const moved = allocateDirty(capacity);
    memory.copy(moved, this.data, held);
    this.data = moved;
    this.end = moved + held;
    this.limit = moved + usize(capacity);
  }
}
