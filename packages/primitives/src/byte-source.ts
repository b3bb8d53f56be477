import { FormatError } from "./format-error.js";

/** Bytes that are read by position, so that a file of many gigabytes need not be in memory. */
export interface ByteSource {
  readonly byteLength: number;
  /** Exactly the bytes asked for, which the caller must not change. Throws a `FormatError` if they are not all there. */
  read(byteOffset: number, byteLength: number): Uint8Array;
  /** Fills `target` instead, which spares a file's reader a new array and a copy. */
  readInto?(target: Uint8Array, byteOffset: number): void;
}

/** The most that one read or one decompression returns: the largest `Uint8Array` of Node 20. */
export const MAX_READ_BYTES = 2 ** 32;

/** Throws the `FormatError` that a {@link ByteSource} of `sourceLength` bytes owes for a bad read. */
export function checkRead(sourceLength: number, byteOffset: number, byteLength: number): void {
  if (!(byteOffset >= 0 && byteLength >= 0 && byteOffset + byteLength <= sourceLength)) {
    throw new FormatError({
      code: "truncated",
      byteOffset,
      message: `truncated: ${byteOffset + byteLength} bytes are needed but the file has ${sourceLength}`,
      remedy: "Check that the file was written and copied whole.",
    });
  }
  if (byteLength > MAX_READ_BYTES) {
    throw new FormatError({
      code: "limit",
      byteOffset,
      message: `one part has ${byteLength} bytes; the limit is 4 GiB`,
    });
  }
}

/** Bytes in memory as a source whose reads are views. A source passes through, so that a function can take either. */
export function toByteSource(input: Uint8Array | ByteSource): ByteSource {
  if ("read" in input) return input;
  return {
    byteLength: input.length,
    read(byteOffset: number, byteLength: number): Uint8Array {
      checkRead(input.length, byteOffset, byteLength);
      return input.subarray(byteOffset, byteOffset + byteLength);
    },
  };
}
