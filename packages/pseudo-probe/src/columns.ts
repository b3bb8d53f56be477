export type Column = Uint8Array | Int32Array | Uint32Array | Float64Array | BigUint64Array;

const SPARE_ROOM = 1.25;
// The start of a section can mislead, and addresses count under `ulimit -v`.
const MOST_ROWS_ON_TRUST = 2 ** 22;

/** A column with room for exactly `length` rows. */
export function resized<T extends Column>(column: T, length: number): T {
  if (length === column.length) return column;
  const copy = new (column.constructor as new (length: number) => T)(length);
  copy.set(column.subarray(0, length) as never);
  return copy;
}

/**
 * The room to give columns that need `rows` after `done` of a section's `total` bytes. Growing copies them to fresh
 * pages, whereas room that stays unused takes only addresses, so this goes by what the rest of the section promises.
 */
export function roomFor(rows: number, done: number, total: number): number {
  const promised = Math.ceil((SPARE_ROOM * rows * total) / done);
  return Math.max(2 * rows, Math.min(promised, MOST_ROWS_ON_TRUST));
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
