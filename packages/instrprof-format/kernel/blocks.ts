// Blocks that can be freed in any order. Sizes come in four classes for each power of two, each with its free list.
import { allocateDirty } from "@profkit/primitives/kernel/heap";

const CLASS_COUNT: usize = 256;
const CLASSES_TRIED: usize = 4;

const freeLists = memory.data(4 * 256);
let takenSize: usize = 0;

/** A block of at least this size, with any contents. `lastBlockSize` tells its size. */
export function takeBlock(byteLength: u64): usize {
  const wanted = classOf(byteLength);
  for (let sizeClass = wanted; sizeClass < wanted + CLASSES_TRIED; sizeClass++) {
    const block = load<usize>(freeLists + 4 * sizeClass);
    if (block === 0) continue;
    store<usize>(freeLists + 4 * sizeClass, load<usize>(block));
    takenSize = usize(sizeOf(sizeClass));
    return block;
  }
  takenSize = usize(sizeOf(wanted));
  return allocateDirty(sizeOf(wanted));
}

export function lastBlockSize(): usize {
  return takenSize;
}

export function freeBlock(block: usize, size: usize): void {
  const list = freeLists + 4 * classOf(size);
  store<usize>(block, load<usize>(list));
  store<usize>(list, block);
}

/** Goes with releasing the heap under the blocks. */
export function forgetBlocks(): void {
  memory.fill(freeLists, 0, 4 * CLASS_COUNT);
}

function classOf(byteLength: u64): usize {
  const last = max<u64>(byteLength, 32) - 1;
  const shift = 61 - clz(last);
  return usize(4 * shift + (last >> shift) - 4);
}

function sizeOf(sizeClass: usize): u64 {
  return u64((sizeClass & 3) + 5) << u64(sizeClass >> 2);
}
