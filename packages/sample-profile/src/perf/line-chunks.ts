import { concatBytes, FormatError } from "@profkit/primitives";

export const LF = 0x0a;
const MAX_LINE_BYTES = 2 ** 20;

/** Cuts chunks of a stream at line ends, so that a parser sees only whole lines, each with its LF. */
export class LineChunks {
  private partial: Uint8Array[] = [];
  private partialLength = 0;

  /** The lines that `chunk` completes, in at most two blocks. It keeps no view of `chunk`. */
  *push(chunk: Uint8Array): Generator<Uint8Array> {
    const end = chunk.lastIndexOf(LF) + 1;
    const start = end > 0 && this.partialLength > 0 ? chunk.indexOf(LF) + 1 : 0;
    if (start > 0) yield this.take(chunk.subarray(0, start));
    // Always a plain Uint8Array, so that the parser's loops see one type.
    if (start < end) yield new Uint8Array(chunk.buffer, chunk.byteOffset + start, end - start);
    if (end === chunk.length) return;
    this.partialLength += chunk.length - end;
    if (this.partialLength > MAX_LINE_BYTES)
      throw new FormatError({ code: "limit", message: "a line is longer than 1 MiB" });
    this.partial.push(Uint8Array.from(chunk.subarray(end)));
  }

  /** The last line, if the stream ended without an LF. */
  finish(): Uint8Array | undefined {
    return this.partialLength > 0 ? this.take(Uint8Array.of(LF)) : undefined;
  }

  private take(ending: Uint8Array): Uint8Array {
    const line = concatBytes([...this.partial, ending]);
    this.partial = [];
    this.partialLength = 0;
    return line;
  }
}
