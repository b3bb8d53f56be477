import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type ByteSource, checkRead } from "./byte-source.js";

/** An open file, read by position. */
export interface FileSource extends ByteSource {
  close(): void;
}

// One system call moves less than 2 GiB.
const MAX_CALL_BYTES = 2 ** 30;

/** Opens a regular file of any size. Each `read` returns a new array. */
export function openFile(path: string | URL): FileSource {
  const descriptor = openSync(path, "r");
  const { size } = fstatSync(descriptor);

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
      checkRead(size, byteOffset, byteLength);
      const bytes = new Uint8Array(byteLength);
      readInto(bytes, byteOffset);
      return bytes;
    },
    close: (): void => closeSync(descriptor),
  };
}
