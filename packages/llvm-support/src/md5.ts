import { md5 } from "js-md5";

/** Writes the first 8 bytes of an MD5 digest to `halves[at]` and the cell after it. */
export function storeMd5Prefix(bytes: Uint8Array, halves: Uint32Array, at: number): void {
  halves.set(new Uint32Array(md5.arrayBuffer(bytes), 0, 2), at);
}
