import { type ByteSource, Cursor, encodeText, FormatError, startsWithBytes } from "@profkit/primitives";

/** Where something lies in the file. */
export interface Span {
  readonly byteOffset: number;
  readonly byteLength: number;
}

/** The header of a recording that was not written to a pipe. */
export interface FileHeader {
  readonly attributeBytes: number;
  readonly attributes: Span;
  /** Its length is 0 until perf ends properly. */
  readonly data: Span;
  /** The numbers of the features, in the order of their table, which follows the data. */
  readonly features: readonly number[];
}

export const PIPE_HEADER_BYTES = 16;
export const FILE_HEADER_BYTES = 104;
export const SPAN_BYTES = 16;
/** The most that a header's events, or the features after the data, may take. */
export const MAX_METADATA_BYTES = 2 ** 28;
const MAGIC = "PERFILE2";
const OTHER_MAGICS = { "2ELIFREP": "of a big-endian machine", PERFFILE: "in the format of perf before 3.4" };

/** Whether bytes begin as the output of `perf record` does. */
export function isPerfData(head: Uint8Array): boolean {
  return [MAGIC, ...Object.keys(OTHER_MAGICS)].some((magic) => startsWithBytes(head, encodeText(magic)));
}

/** Throws unless the bytes, however few, begin as a recording that can be read. */
export function checkMagic(head: Uint8Array): void {
  if (startsWithBytes(encodeText(MAGIC), head.subarray(0, MAGIC.length))) return;
  const [, kind] = Object.entries(OTHER_MAGICS).find(([magic]) => startsWithBytes(head, encodeText(magic))) ?? [];
  if (!kind) {
    const remedy = "Give the file that `perf record` wrote. What `perf script` prints is read as a script.";
    throw new FormatError({ code: "unrecognized", message: "not a recording of perf", remedy });
  }
  const remedy = "Print it with `perf script --show-mmap-events`, and give that text.";
  throw new FormatError({ code: "unsupported", message: `recordings ${kind} are not supported`, remedy });
}

/** From the first 16 bytes, whether perf wrote to a pipe. All that a header would hold then comes in records. */
export function isPipe(head: Uint8Array): boolean {
  checkMagic(head);
  const cursor = new Cursor(head).seek(MAGIC.length, "the header");
  const byteLength = cursor.u64AsNumber("the header");
  if (byteLength !== PIPE_HEADER_BYTES && byteLength !== FILE_HEADER_BYTES) {
    throw cursor.error("malformed", `the header claims to have ${byteLength} bytes`);
  }
  return byteLength === PIPE_HEADER_BYTES;
}

export function readFileHeader(head: Uint8Array): FileHeader {
  const cursor = new Cursor(head).seek(PIPE_HEADER_BYTES);
  const attributeBytes = cursor.u64AsNumber();
  const [attributes, data] = [readSpan(cursor), readSpan(cursor)];
  if (data.byteOffset < FILE_HEADER_BYTES) throw cursor.error("malformed", "the records begin inside the header");
  cursor.skip(SPAN_BYTES, "the event types");
  const bits = cursor.bytes(32, "the list of features");
  const features = Array.from({ length: 256 }, (_, bit) => bit).filter((bit) => (bits[bit >> 3] >> (bit & 7)) & 1);
  return { attributeBytes, attributes, data, features };
}

export function readSpan(cursor: Cursor): Span {
  return { byteOffset: cursor.u64AsNumber(), byteLength: cursor.u64AsNumber() };
}

export function openSpan(source: ByteSource, { byteOffset, byteLength }: Span): Cursor {
  if (byteLength > MAX_METADATA_BYTES) throw tooMuchMetadata(byteOffset);
  return new Cursor(source.read(byteOffset, byteLength), { baseOffset: byteOffset });
}

export function tooMuchMetadata(byteOffset: number): FormatError {
  const message = `what comes before or after the records takes more than ${MAX_METADATA_BYTES >> 20} MiB`;
  return new FormatError({ code: "limit", byteOffset, message });
}
