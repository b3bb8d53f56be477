import { Inflate } from "pako";
import { concatBytes } from "./bytes.js";

/** Inflates a zlib stream wherever `node:zlib` is absent. Throws on damage, and on more than `maxByteLength` bytes. */
export function inflateAtMost(compressed: Uint8Array, maxByteLength: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let byteLength = 0;
  const stream = new Inflate();
  stream.onData = (chunk: Uint8Array): void => {
    byteLength += chunk.length;
    if (byteLength > maxByteLength) throw new RangeError("it holds more than it announces");
    chunks.push(chunk);
  };
  stream.push(compressed, true);
  if (stream.err || !stream.ended) throw new Error(stream.msg || "unexpected end of file");
  return concatBytes(chunks);
}
