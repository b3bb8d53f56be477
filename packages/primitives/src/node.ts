import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type ByteSource, checkRead } from "./byte-source.js";

export { uncompressedChunks } from "./uncompressed-chunks.node.js";

/** An open file, read by position. */
export interface FileSource extends ByteSource {
  close(): void;
}

// One system call moves less than 2 GiB.
const MAX_CALL_BYTES = 2 ** 30;

const CACHE_LINE_BYTES = 64;

/**
 * A buffer to read files into. A plain large array starts 16 bytes into a page, and on AMD's Zen 3 a read is
 * four times as slow if its target lies 1 to 31 bytes further into a page than its source.
 */
export function newReadBuffer(byteLength: number): Uint8Array {
  return new Uint8Array(CACHE_LINE_BYTES + byteLength).subarray(CACHE_LINE_BYTES);
}

/** Opens a regular file of any size. Each `read` returns a new array, and throws once the file is closed. */
export function openFile(path: string | URL): FileSource {
  const descriptor = openSync(path, "r");
  const { size } = fstatSync(descriptor);
  // The system gives a closed descriptor's number to the next file.
  let isClosed = false;

  function check(byteOffset: number, byteLength: number): void {
    if (isClosed) throw new Error(`${path} is read after it was closed`);
    checkRead(size, byteOffset, byteLength);
  }

  function readInto(target: Uint8Array, byteOffset: number): void {
    for (let done = 0; done < target.length; ) {
      const wanted = Math.min(target.length - done, MAX_CALL_BYTES);
      const got = readSync(descriptor, target.subarray(done, done + wanted), 0, wanted, byteOffset + done);
      if (got === 0) checkRead(Math.min(size, byteOffset + done), byteOffset, target.length);
      done += got;
    }
  }

  return {
    byteLength: size,
    read(byteOffset: number, byteLength: number): Uint8Array {
      check(byteOffset, byteLength);
      const bytes = new Uint8Array(byteLength);
      readInto(bytes, byteOffset);
      return bytes;
    },
    readInto(target: Uint8Array, byteOffset: number): void {
      check(byteOffset, target.length);
      readInto(target, byteOffset);
    },
    close(): void {
      if (!isClosed) closeSync(descriptor);
      isClosed = true;
    },
  };
}
