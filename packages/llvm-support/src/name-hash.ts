import { encodeText } from "@profkit/primitives";
import { storeMd5Prefix } from "#md5";

const scratch = new BigUint64Array(1);
const scratchHalves = new Uint32Array(scratch.buffer);

/** LLVM's hash of a name, also called its GUID: the first 8 bytes of the MD5 digest, little-endian. */
export function nameHash(name: string | Uint8Array): bigint {
  storeNameHash(encodeText(name), scratchHalves, 0);
  return scratch[0];
}

/** Writes a name's hash to one row of a 64-bit column, given as `halvesOf(column)`. */
export function storeNameHash(name: Uint8Array, halves: Uint32Array, row: number): void {
  storeMd5Prefix(name, halves, 2 * row);
}
