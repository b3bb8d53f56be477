import { deflate } from "pako";
import { gunzipAtMost, inflateAtMost } from "#inflate";
import { MAX_READ_BYTES } from "./byte-source.js";
import { compressionOf, type FileCompression, gzipFailure } from "./compressed-file.js";
import { FormatError, type FormatErrorDetails } from "./format-error.js";
import { unzstdAtMost } from "./zstd.js";

export { compressionOf, type FileCompression } from "./compressed-file.js";
export { ZstdDecoder } from "./zstd.js";

/** A compression format that LLVM writes. */
export type Compression = "zlib" | "zstd";

// Deflate cannot pass 1,032 to 1. zstd can, but profiles and debug info stay below 100 to 1.
const MAX_RATIO = 1100;
const ANY_RATIO_BYTES = 2 ** 20;

/**
 * Decompresses data whose plain size its container states. Damage, another size, or a size that the data could not
 * have is a `FormatError` at `place`.
 */
export function decompress(
  format: Compression,
  compressed: Uint8Array,
  plainByteLength: number,
  place: Pick<FormatErrorDetails, "byteOffset" | "section"> = {},
): Uint8Array {
  if (plainByteLength > Math.min(MAX_READ_BYTES, ANY_RATIO_BYTES + compressed.length * MAX_RATIO)) {
    throw new FormatError({
      ...place,
      code: "limit",
      message: `${compressed.length} bytes of ${format} data claim to hold ${plainByteLength}; the limits are ${MAX_RATIO} to 1 and 4 GiB`,
    });
  }
  try {
    const plain = (format === "zlib" ? inflateAtMost : unzstdAtMost)(compressed, plainByteLength);
    if (plain.length === plainByteLength) return plain;
    throw new RangeError(`it holds ${plain.length} bytes, not ${plainByteLength}`);
  } catch (cause) {
    if (isOutOfMemory(cause)) throw cause;
    const { message } = cause as Error;
    throw new FormatError({
      ...place,
      code: "malformed",
      message: cause instanceof FormatError ? message : `damaged ${format} data: ${message}`,
    });
  }
}

/** Decompresses a whole zstd file, whose plain size is not stated. Damage, or more than `maxByteLength`, is a `FormatError`. */
export function decompressZstdFile(compressed: Uint8Array, maxByteLength: number): Uint8Array {
  return undoWholeFile("zstd", compressed, maxByteLength);
}

/** Undoes gzip or zstd, as a file's first bytes tell. Other bytes pass through. */
export function uncompressed(bytes: Uint8Array, maxByteLength: number): Uint8Array {
  const format = compressionOf(bytes);
  return format ? undoWholeFile(format, bytes, maxByteLength) : bytes;
}

function undoWholeFile(format: FileCompression, compressed: Uint8Array, maxByteLength: number): Uint8Array {
  try {
    return (format === "gzip" ? gunzipAtMost : unzstdAtMost)(compressed, maxByteLength);
  } catch (cause) {
    if (cause instanceof FormatError || isOutOfMemory(cause)) throw cause;
    if (!(cause instanceof RangeError)) throw gzipFailure(cause as Error);
    const message = `the ${format} data holds more than ${maxByteLength} bytes`;
    throw new FormatError({ code: "limit", message, remedy: "Decompress it first." });
  }
}

// The machine's trouble must not pass for damage, for which an input may be skipped.
function isOutOfMemory(error: unknown): boolean {
  const { code, message } = error as Error & { code?: string };
  return code === "ENOMEM" || code === "Z_MEM_ERROR" || /allocat/i.test(message);
}

/** Compresses to a zlib stream, with the same bytes in Node and in browsers. `level` runs from 0 to 9. */
export function compressZlib(plain: Uint8Array, level: number): Uint8Array {
  return deflate(plain, { level, legacyHash: true });
}
