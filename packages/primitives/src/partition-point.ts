/** Binary search: how many of `length` rows pass a test that holds for the first rows and fails for the rest. */
export function partitionPoint(length: number, isBefore: (row: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = low + ((high - low) >>> 1);
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
