import { concatBytes, FormatError } from "@profkit/primitives";

const LF = 0x0a;
const MAX_LINE_BYTES = 2 ** 20;
/** Small enough to stay in the processor's cache while it is parsed. */
const PIECE_BYTES = 2 ** 18;
export const MAX_BLOCK_BYTES: number = MAX_LINE_BYTES + PIECE_BYTES;

/** Cuts chunks of a stream at line ends, so that a parser sees only whole lines, each with its LF. */
export class LineChunks {
  private partial: Uint8Array[] = [];
  private partialLength = 0;

  /** The lines that `chunk` completes, in blocks of at most `MAX_BLOCK_BYTES`. It keeps no view of `chunk`. */
  *push(chunk: Uint8Array): Generator<Uint8Array> {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield* this.pushPiece(chunk.subarray(at, at + PIECE_BYTES));
  }

  /** The last line, if the stream ended without an LF. */
  finish(): Uint8Array | undefined {
    return this.partialLength > 0 ? this.take(Uint8Array.of(LF)) : undefined;
  }

  private *pushPiece(chunk: Uint8Array): Generator<Uint8Array> {
    const end = chunk.lastIndexOf(LF) + 1;
    const start = end > 0 && this.partialLength > 0 ? chunk.indexOf(LF) + 1 : 0;
    if (start > 0) yield this.take(chunk.subarray(0, start));
    if (start < end) yield chunk.subarray(start, end);
    if (end === chunk.length) return;
    this.partialLength += chunk.length - end;
    if (this.partialLength > MAX_LINE_BYTES)
      throw new FormatError({ code: "limit", message: "a line is longer than 1 MiB" });
    this.partial.push(new Uint8Array(chunk.subarray(end)));
  }

  private take(ending: Uint8Array): Uint8Array {
    const line = concatBytes([...this.partial, ending]);
    this.partial = [];
    this.partialLength = 0;
    return line;
  }
}
