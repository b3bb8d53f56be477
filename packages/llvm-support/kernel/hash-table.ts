// The order of items in an OnDiskChainedHashTable. Each resize reverses chains, so LLVM's order can only be had by
// growing the table as it does.

const INITIAL_BUCKETS: usize = 64;

/** The number of buckets in the file. */
export function bucketCountFor(itemCount: usize): usize {
  return itemCount <= 2 ? 1 : usize(1) << (32 - clz<u32>(u32((u64(itemCount) * 4) / 3)));
}

/** How many bytes `chainItems` needs at `heads`. */
export function headsByteLength(itemCount: usize): u64 {
  return 4 * u64(max(bucketCountFor(itemCount), INITIAL_BUCKETS));
}

/**
 * Chains items by their u64 hashes. `heads` gets a u32 for each bucket and `next` one for each item: an item's number
 * plus 1, or 0 at the end of a chain. `heads` must hold zeros.
 */
export function chainItems(hashes: usize, itemCount: usize, heads: usize, next: usize): void {
  let bucketCount = INITIAL_BUCKETS;
  for (let item: usize = 0; item < itemCount; item++) {
    if ((item + 1) * 4 >= bucketCount * 3) {
      resize(hashes, heads, next, bucketCount, 2 * bucketCount);
      bucketCount *= 2;
    }
    prepend(hashes, heads, next, bucketCount, item);
  }
  if (bucketCountFor(itemCount) < bucketCount) resize(hashes, heads, next, bucketCount, bucketCountFor(itemCount));
}

function prepend(hashes: usize, heads: usize, next: usize, bucketCount: usize, item: usize): void {
  const head = heads + 4 * (load<usize>(hashes + 8 * item) & (bucketCount - 1));
  store<u32>(next + 4 * item, load<u32>(head));
  store<u32>(head, item + 1);
}

// This works in place, as an item never moves to an old bucket that is still to come.
function resize(hashes: usize, heads: usize, next: usize, oldCount: usize, newCount: usize): void {
  for (let bucket: usize = 0; bucket < oldCount; bucket++) {
    let link = load<u32>(heads + 4 * bucket);
    store<u32>(heads + 4 * bucket, 0);
    while (link !== 0) {
      const item = link - 1;
      link = load<u32>(next + 4 * item);
      inline.always(prepend(hashes, heads, next, newCount, item));
    }
  }
}
