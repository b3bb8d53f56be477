import { deflate } from "pako";
import { inflateAtMost } from "#inflate";
import { MAX_READ_BYTES } from "./byte-source.js";
import { FormatError, type FormatErrorDetails } from "./format-error.js";
import { unzstdAtMost } from "./zstd.js";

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
    throw new FormatError({
      ...place,
      code: "malformed",
      message: `damaged ${format} data: ${(cause as Error).message}`,
    });
  }
}

/** Decompresses a whole zstd file, whose plain size is not stated. Damage, or more than `maxByteLength`, is a `FormatError`. */
export function decompressZstdFile(compressed: Uint8Array, maxByteLength: number): Uint8Array {
  try {
    return unzstdAtMost(compressed, maxByteLength);
  } catch (cause) {
    if (cause instanceof RangeError) {
      const message = `the zstd data holds more than ${maxByteLength} bytes`;
      throw new FormatError({ code: "limit", message, remedy: "Decompress it first." });
    }
    const { message } = cause as Error;
    const truncated = /^truncated|unexpected EOF/.test(message);
    throw new FormatError({
      code: truncated ? "truncated" : "malformed",
      message: `${truncated ? "truncated" : "damaged"} zstd data: ${message.replace(/^truncated: /, "")}`,
      remedy: "Check that the file was written and copied whole.",
    });
  }
}

/** Compresses to a zlib stream, with the same bytes in Node and in browsers. `level` runs from 0 to 9. */
export function compressZlib(plain: Uint8Array, level: number): Uint8Array {
  return deflate(plain, { level, legacyHash: true });
}
