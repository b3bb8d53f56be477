import { ByteWriter, encodeText } from "@profkit/primitives";
import type { Write } from "../model.js";
import type { Store } from "../store.js";

const CHUNK_BYTES = 2 ** 16;

/** Runs work that writes through the kernel's buffer. It gets a function that adds text of its own. */
export function withKernelOutput(store: Store, write: Write, work: (put: (text: string) => void) => void): void {
  const { kernel, callbacks } = store;
  callbacks.onOutput = (start, byteLength) => write(kernel.bytes.subarray(start, start + byteLength));
  kernel.exports.startOutput();
  work((text) => {
    const bytes = encodeText(text);
    kernel.scoped(() => kernel.exports.putBytes(kernel.put(bytes), bytes.length));
  });
  kernel.exports.flush();
}

/** Collects text and bytes, and hands them on in chunks. */
export class TextOutput {
  private readonly write: Write;
  private chunk = new ByteWriter(2 * CHUNK_BYTES);

  constructor(write: Write) {
    this.write = write;
  }

  put(text: string | Uint8Array): void {
    if (typeof text === "string") this.chunk.text(text);
    else this.chunk.bytes(text);
    if (this.chunk.byteLength < CHUNK_BYTES) return;
    this.end();
    this.chunk = new ByteWriter(2 * CHUNK_BYTES);
  }

  end(): void {
    if (this.chunk.byteLength > 0) this.write(this.chunk.finish());
  }
}
