/** How many of the first `length` offsets, which rise, lie below `limit`. It is `partitionPoint` with no call for each step. */
export function countBelow(offsets: Int32Array, length: number, limit: number): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (offsets[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
