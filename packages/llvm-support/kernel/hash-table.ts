// The order of items in an OnDiskChainedHashTable. LLVM puts each item at the head of its chain, and doubles the table
// whenever it is three quarters full, which reverses every chain. So an item's place follows from its generation: the
// number of doublings before it came.

const INITIAL_BUCKETS: usize = 64;
const FIRST_LIMIT: usize = (INITIAL_BUCKETS * 3) / 4;

/** The number of buckets in the file. */
export function bucketCountFor(itemCount: usize): usize {
  return itemCount <= 2 ? 1 : usize(1) << (32 - clz<u32>(u32((u64(itemCount) * 4) / 3)));
}

/** How many bytes `chainItems` needs at `heads`. */
export function headsByteLength(itemCount: usize): u64 {
  return 4 * u64(bucketCountFor(itemCount));
}

export function generationOf(item: usize): u32 {
  return 32 - clz<u32>(u32((item + 1) / FIRST_LIMIT));
}

/** Whether a chain has a generation's items in the order in which they came, and not in the reverse. */
export function keepsOrder(generation: u32, itemCount: usize): bool {
  return ((generationOf(itemCount - 1) - generation) & 1) === 1;
}

/**
 * Chains items by their u64 hashes. `heads` gets a u32 for each bucket and `next` one for each item: an item's number
 * plus 1, or 0 at the end of a chain. `heads` must hold zeros.
 */
export function chainItems(hashes: usize, itemCount: usize, heads: usize, next: usize): void {
  const mask = bucketCountFor(itemCount) - 1;
  if (mask < INITIAL_BUCKETS - 1) {
    chainShrunk(hashes, itemCount, heads, next, mask);
    return;
  }
  // From the chains' tails to their heads.
  const last = i32(generationOf(itemCount - 1));
  for (let generation = last - 1; generation >= 0; generation -= 2) {
    for (let item = startOf(generation + 1); item > startOf(generation); ) prepend(hashes, heads, next, mask, --item);
  }
  for (let generation = last & 1; generation <= last; generation += 2) {
    const end = generation === last ? itemCount : startOf(generation + 1);
    for (let item = startOf(generation); item < end; item++) prepend(hashes, heads, next, mask, item);
  }
}

function startOf(generation: i32): usize {
  return generation === 0 ? 0 : (FIRST_LIMIT << usize(generation - 1)) - 1;
}

// A table of few items is shrunk before it is written: each old bucket in turn is emptied from its head.
function chainShrunk(hashes: usize, itemCount: usize, heads: usize, next: usize, mask: usize): void {
  for (let bucket: usize = 0; bucket < INITIAL_BUCKETS; bucket++) {
    for (let item = itemCount; item-- > 0; ) {
      if (load<usize>(hashes + 8 * item) % INITIAL_BUCKETS === bucket) prepend(hashes, heads, next, mask, item);
    }
  }
}

function prepend(hashes: usize, heads: usize, next: usize, mask: usize, item: usize): void {
  const head = heads + 4 * (load<usize>(hashes + 8 * item) & mask);
  store<u32>(next + 4 * item, load<u32>(head));
  store<u32>(head, item + 1);
}
