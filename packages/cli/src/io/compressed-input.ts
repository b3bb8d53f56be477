import { FormatError, startsWithBytes } from "@profkit/primitives";
import { decompressZstdFile } from "@profkit/primitives/compression";

/** The most that a pipe or a compressed input may hold, as both are loaded whole. */
export const MAX_INPUT_BYTES = 2 ** 31;

const FORMATS = [
  { name: "gzip", magic: [0x1f, 0x8b], undo: gunzip },
  { name: "zstd", magic: [0x28, 0xb5, 0x2f, 0xfd], undo: unzstd },
];

/** `gzip`, `zstd` or `undefined`. */
export function compressionOf(head: Uint8Array): string | undefined {
  return FORMATS.find(({ magic }) => startsWithBytes(head, magic))?.name;
}

export function isCompressed(head: Uint8Array): boolean {
  return compressionOf(head) !== undefined;
}

/** Undoes gzip or zstd. Other bytes pass through. */
export function uncompressed(bytes: Uint8Array): Uint8Array {
  const format = FORMATS.find(({ magic }) => startsWithBytes(bytes, magic));
  return format ? format.undo(bytes) : bytes;
}

function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    const plain = process.getBuiltinModule("node:zlib").gunzipSync(bytes, { maxOutputLength: MAX_INPUT_BYTES });
    return new Uint8Array(plain.buffer, plain.byteOffset, plain.byteLength);
  } catch (error) {
    if (error instanceof RangeError) {
      const message = `the gzip data holds more than ${MAX_INPUT_BYTES} bytes`;
      throw new FormatError({ code: "limit", message, remedy: "Decompress it first." });
    }
    const { message, code } = error as NodeJS.ErrnoException;
    const truncated = code === "Z_BUF_ERROR";
    throw new FormatError({
      code: truncated ? "truncated" : "malformed",
      message: `${truncated ? "truncated" : "damaged"} gzip data: ${message}`,
      remedy: "Check that the file was written and copied whole.",
    });
  }
}

function unzstd(bytes: Uint8Array): Uint8Array {
  return decompressZstdFile(bytes, MAX_INPUT_BYTES);
}
