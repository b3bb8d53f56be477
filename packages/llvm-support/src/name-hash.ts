import { encodeText } from "@profkit/primitives";
import { md5 } from "js-md5";

const scratch = new BigUint64Array(1);
const scratchHalves = new Uint32Array(scratch.buffer);

/** LLVM's hash of a name, also called its GUID: the first 8 bytes of the MD5 digest, little-endian. */
export function nameHash(name: string | Uint8Array): bigint {
  storeNameHash(encodeText(name), scratchHalves, 0);
  return scratch[0];
}

/** Writes a name's hash to one row of a 64-bit column, given as `halvesOf(column)`. */
export function storeNameHash(name: Uint8Array, halves: Uint32Array, row: number): void {
  const digest = md5.array(name);
  halves[2 * row] = digest[0] | (digest[1] << 8) | (digest[2] << 16) | (digest[3] << 24);
  halves[2 * row + 1] = digest[4] | (digest[5] << 8) | (digest[6] << 16) | (digest[7] << 24);
}
