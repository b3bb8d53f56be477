import { Inflate } from "pako";
import { concatBytes } from "./bytes.js";

// zlib's way to choose the container.
const [ZLIB_WINDOW_BITS, GZIP_WINDOW_BITS] = [15, 31];
const Z_BUF_ERROR = -5;

/** Inflates a zlib stream wherever `node:zlib` is absent. Throws on damage, and on more than `maxByteLength` bytes. */
export function inflateAtMost(compressed: Uint8Array, maxByteLength: number): Uint8Array {
  return inflate(compressed, maxByteLength, ZLIB_WINDOW_BITS);
}

/** The same for a gzip file, whose errors have zlib's codes. */
export function gunzipAtMost(compressed: Uint8Array, maxByteLength: number): Uint8Array {
  return inflate(compressed, maxByteLength, GZIP_WINDOW_BITS);
}

function inflate(compressed: Uint8Array, maxByteLength: number, windowBits: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let byteLength = 0;
  const stream = new Inflate({ windowBits });
  stream.onData = (chunk: Uint8Array): void => {
    byteLength += chunk.length;
    if (byteLength > maxByteLength) throw new RangeError("it holds more than it announces");
    chunks.push(chunk);
  };
  stream.push(compressed, true);
  if (stream.ended && !stream.err) return concatBytes(chunks);
  if (stream.err && stream.err !== Z_BUF_ERROR) throw new Error(stream.msg);
  throw Object.assign(new Error("unexpected end of file"), { code: "Z_BUF_ERROR" });
}
