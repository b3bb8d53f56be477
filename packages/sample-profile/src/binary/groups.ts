/** Group `i` has the `rows` from `starts[i]` up to `starts[i + 1]`, in rising order. */
export interface Groups {
  readonly starts: Uint32Array;
  readonly rows: Uint32Array;
}

/** Groups rows by their keys, which are below `keyCount`. */
export function groupRows(keys: Uint32Array, keyCount: number): Groups {
  // Group `i` counts at `i + 2`, and its cell `i + 1` then moves from its start to its end.
  const starts = new Uint32Array(keyCount + 2);
  const rows = new Uint32Array(keys.length);
  for (let row = 0; row < keys.length; row++) starts[keys[row] + 2]++;
  for (let cell = 2; cell <= keyCount; cell++) starts[cell] += starts[cell - 1];
  for (let row = 0; row < keys.length; row++) rows[starts[keys[row] + 1]++] = row;
  return { starts: starts.subarray(0, keyCount + 1), rows };
}
