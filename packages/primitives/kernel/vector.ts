import { reallocateDirty } from "./heap";

/** Bytes that grow at their end. Zeroed memory is an empty vector. Growing may move `start`. */
@unmanaged
export class Vector {
  start: usize;
  byteLength: usize;
  capacity: usize;

  /** The address of that many more bytes, which the caller overwrites. */
  extend(byteLength: usize): usize {
    const at = this.byteLength;
    if (byteLength > this.capacity - at) this.grow(u64(at) + u64(byteLength));
    this.byteLength = at + byteLength;
    return this.start + at;
  }

  push(word: u32): void {
    store<u32>(inline.always(this.extend(4)), word);
  }

  /** Makes room for that many bytes in all. Room costs nothing until it is touched, while each move touches fresh pages. */
  reserve(byteLength: u64): void {
    if (byteLength > u64(this.capacity)) this.grow(byteLength);
  }

  /** Forgets its memory, which has been released. */
  forget(): void {
    this.start = this.byteLength = this.capacity = 0;
  }

  private grow(needed: u64): void {
    const capacity = max<u64>(max<u64>(needed, 256), 2 * u64(this.capacity));
    this.start = reallocateDirty(this.start, this.capacity, capacity);
    this.capacity = usize(capacity);
  }
}
