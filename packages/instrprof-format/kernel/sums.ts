// Sums that stop at a limit.

/** Adds a weighted count to the u64 at `total`. Returns false if the sum was held at the limit. */
export function addCount(total: usize, count: u64, weight: u64, limit: u64): bool {
  const before = load<u64>(total);
  const room = before < limit ? limit - before : 0;
  const fits = (count | weight) >> 32 === 0 ? count * weight <= room : count <= room / weight;
  store<u64>(total, fits ? before + count * weight : limit);
  return fits;
}

/**
 * Adds counts, two at a time, while all is far below any limit. With `weighted` it only passes zeros. Returns how
 * many it took.
 */
export function addSmallCounts(totals: usize, counts: usize, count: usize, weighted: bool): usize {
  const end = (count & ~3) * 8;
  let at: usize = 0;
  for (; at < end; at += 32) {
    const first = v128.load(counts + at);
    const second = v128.load(counts + at, 16);
    // One run leaves most counters at zero.
    if (!v128.any_true(v128.or(first, second))) continue;
    const firstSum = i64x2.add(first, v128.load(totals + at));
    const secondSum = i64x2.add(second, v128.load(totals + at, 16));
    const terms = v128.or(v128.or(first, second), v128.or(v128.load(totals + at), v128.load(totals + at, 16)));
    if (weighted || i64x2.bitmask(v128.or(terms, v128.or(firstSum, secondSum))) !== 0) break;
    v128.store(totals + at, firstSum);
    v128.store(totals + at, secondSum, 16);
  }
  return at >> 3;
}
