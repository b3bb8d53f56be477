/**
 * Puts the records of one name into the order in which llvm-profdata 19 and later writes them: that of a small
 * open-addressed table of their hashes. Readers accept any order; this one makes our files equal LLVM's.
 */
export function inLlvmOrder(rows: Uint32Array, hashes: BigUint64Array): number[] {
  let slotCount = rows.length < 3 ? 4 : 64;
  while (4 * rows.length >= 3 * slotCount) slotCount *= 2;
  const slots = new Array<number | undefined>(slotCount);
  for (const row of rows) {
    const mixed = BigInt.asUintN(64, hashes[row] * 0xbf58476d1ce4e5b9n);
    let slot = Number((mixed ^ (mixed >> 31n)) % BigInt(slotCount));
    for (let step = 1; slots[slot] !== undefined; step++) slot = (slot + step) % slotCount;
    slots[slot] = row;
  }
  return slots.filter((row) => row !== undefined);
}
