type Column = Uint8Array | Int32Array | Uint32Array | Float64Array | BigUint64Array;

/** A column with room for exactly `length` rows. */
export function resized<T extends Column>(column: T, length: number): T {
  if (length === column.length) return column;
  const copy = new (column.constructor as new (length: number) => T)(length);
  copy.set(column.subarray(0, length) as never);
  return copy;
}

/** The rows below `length` that pass a test. */
export function rowsWhere(length: number, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) if (test(row)) rows.push(row);
  return rows;
}

/** A comparator of rows by a 64-bit column, given as its halves. */
export function byU64(halves: Uint32Array): (a: number, b: number) => number {
  return (a: number, b: number): number => halves[2 * a + 1] - halves[2 * b + 1] || halves[2 * a] - halves[2 * b];
}
