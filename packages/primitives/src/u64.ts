/** 2^64 - 1. */
export const U64_MAX = 0xffff_ffff_ffff_ffffn;

/**
 * A 64-bit column as 32-bit halves over the same memory: the low half of row `i` at `2 * i`, the high at `2 * i + 1`.
 * Hot loops use it to avoid `bigint`. It takes the host to be little-endian.
 */
export function halvesOf(column: BigUint64Array): Uint32Array {
  return new Uint32Array(column.buffer, column.byteOffset, column.length * 2);
}

/** Orders 64-bit values, rising. */
export function compareU64(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
