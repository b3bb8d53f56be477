import { fstatSync, readSync, writeSync } from "node:fs";

const MAX_CALL_BYTES = 2 ** 30;

/** Whether a descriptor leads to a terminal. */
export function isTerminal(descriptor: number): boolean {
  // Loading node:tty takes milliseconds, which files and pipes need not pay.
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** Reads what is ready, waiting for at least one byte. Returns 0 at the end. */
export function readSome(descriptor: number, target: Uint8Array): number {
  return whenReady(() => readSync(descriptor, target, 0, Math.min(target.length, MAX_CALL_BYTES), null));
}

/** Writes all the bytes, however slowly they are taken. */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) {
    done += whenReady(() => writeSync(descriptor, bytes.subarray(done, done + MAX_CALL_BYTES)));
  }
}

// An inherited pipe may be non-blocking, and Node has no synchronous poll.
function whenReady(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
