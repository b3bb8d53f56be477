import { hash } from "node:crypto";

/** Writes the first 8 bytes of an MD5 digest to `halves[at]` and the cell after it. */
export function storeMd5Prefix(bytes: Uint8Array, halves: Uint32Array, at: number): void {
  // A string is four times as cheap to return as a Buffer.
  const digest = hash("md5", bytes, "binary");
  halves[at] = wordAt(digest, 0);
  halves[at + 1] = wordAt(digest, 4);
}

function wordAt(digest: string, at: number): number {
  const low = digest.charCodeAt(at) | (digest.charCodeAt(at + 1) << 8);
  return low | (digest.charCodeAt(at + 2) << 16) | (digest.charCodeAt(at + 3) << 24);
}
