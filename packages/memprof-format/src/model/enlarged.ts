/** A longer copy of a column. */
export function enlarged(column: Uint32Array, length: number): Uint32Array<ArrayBuffer> {
  const larger = new Uint32Array(length);
  larger.set(column);
  return larger;
}

export function joinedWide(column: BigUint64Array, added: BigUint64Array): BigUint64Array<ArrayBuffer> {
  const joined = new BigUint64Array(column.length + added.length);
  joined.set(column);
  joined.set(added, column.length);
  return joined;
}
