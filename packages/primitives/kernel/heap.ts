// A stack of allocations, shared by a kernel and its JavaScript. Kernels use no managed objects.
import { reserve } from "./host";

// A vector may be loaded from the last byte of any allocation.
const SLACK: u64 = 64;

let top: usize = (__heap_base + 15) & ~15;
// Above this, the memory has never been written.
let highWater: usize = top;

/** Zeroed bytes at a multiple of 16. The size has 64 bits, so that a product of two counts cannot wrap. */
export function allocate(byteLength: u64): usize {
  const start = top;
  const clean = highWater;
  allocateDirty(byteLength);
  if (start < clean) memory.fill(start, 0, min(top, clean) - start);
  return start;
}

/** The same, for bytes that are read before they are written. That would fault each fresh page in twice. */
export function allocateFilled(byteLength: u64): usize {
  const start = allocateDirty(byteLength);
  memory.fill(start, 0, top - start);
  return start;
}

/** The same, for bytes that the caller overwrites. */
export function allocateDirty(byteLength: u64): usize {
  const start = top;
  const end = (u64(start) + min<u64>(byteLength, u64(1) << 52) + 15) & ~u64(15);
  if (end + SLACK > u64(memory.size()) << 16) reserve(f64(end + SLACK));
  top = usize(end);
  highWater = max(highWater, top);
  return start;
}

/** A larger allocation with the same contents, and zeros after them. Only the newest one grows in place. */
export function reallocate(start: usize, byteLength: usize, newByteLength: u64): usize {
  const clean = highWater;
  const moved = reallocateDirty(start, byteLength, newByteLength);
  if (moved + byteLength < min(top, clean)) memory.fill(moved + byteLength, 0, min(top, clean) - moved - byteLength);
  return moved;
}

/** The same, with any bytes after them. */
export function reallocateDirty(start: usize, byteLength: usize, newByteLength: u64): usize {
  const isNewest = ((start + byteLength + 15) & ~15) === top && start !== 0;
  if (!isNewest) {
    const moved = allocateDirty(newByteLength);
    memory.copy(moved, start, byteLength);
    return moved;
  }
  const held = u64(top - start);
  if (newByteLength > held) allocateDirty(newByteLength - held);
  return start;
}

export function heapTop(): usize {
  return top;
}

/** Frees all that was allocated since `heapTop` gave `mark`. */
export function release(mark: usize): void {
  top = mark;
}
