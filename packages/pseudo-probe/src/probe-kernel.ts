import { type ByteSource, Cursor, type FormatError } from "@profkit/primitives";
import { type Encoding, PROBE_SECTION } from "./encoding.js";
import * as constants from "./kernel-constants.js";
import { createKernel } from "./kernels/probes.wasm.js";

export type ProbeKernel = ReturnType<typeof createKernel>;

const FIELDS: Readonly<Record<number, string | undefined>> = {
  [constants.PROBE_COUNT]: "a count of probes",
  [constants.INLINEE_COUNT]: "a count of inlinees",
  [constants.PROBE_INDEX]: "a probe's index",
  [constants.DISCRIMINATOR]: "a discriminator",
  [constants.CALL_INDEX]: "a call's index",
  [constants.INLINEE_GUID]: "an inlinee's GUID",
  [constants.DESCRIPTOR_HEAD]: "a GUID and a checksum",
  [constants.DESCRIPTOR_NAME]: "a function's name",
};

// The kernel keeps the state of its one job, so a progress callback that reads probes needs another.
const idle: Session[] = [];

/** A kernel, and the part of the section that it is reading. */
export class Session {
  readonly kernel: ProbeKernel = createKernel({ failure: (...details) => this.#failure(...details) });
  #address = 0;
  #byteOffset = 0;
  #byteLength = 0;
  #section = PROBE_SECTION;

  /** Reads a part of the section into the kernel's memory, and gives a view of it there. */
  load(source: ByteSource, byteOffset: number, byteLength: number, section = PROBE_SECTION): Uint8Array {
    const { kernel } = this;
    this.#section = section;
    this.#address = source.readInto
      ? allocateDirty(kernel, byteLength)
      : kernel.put(source.read(byteOffset, byteLength));
    this.#byteOffset = byteOffset;
    this.#byteLength = byteLength;
    const bytes = kernel.view(Uint8Array, this.#address, byteLength);
    source.readInto?.(bytes, byteOffset);
    return bytes;
  }

  #failure(reason: number, at: number, field: bigint, value: bigint): FormatError {
    const position = at - this.#address;
    const place = new Cursor(new Uint8Array(), { baseOffset: this.#byteOffset + position, section: this.#section });
    const what = FIELDS[Number(field)] ?? "the next field";
    switch (reason) {
      case constants.TRUNCATED:
        return place.error(
          "truncated",
          `truncated: ${value} bytes are needed for ${what} but ${this.#byteLength - position} remain`,
        );
      case constants.LEB_TOO_LARGE:
        return place.error("malformed", "a LEB128 number is too large for its field");
      case constants.NOT_32_BITS:
        return place.error("malformed", `${what} does not fit in 32 bits: ${value}`);
      case constants.BAD_TAG:
        return place.error("malformed", `0x${value.toString(16)} is not a probe's type`);
      case constants.LATE_SENTINEL:
        return place.error("malformed", "a sentinel is not first in its function");
      case constants.LATE_ABSOLUTE:
        return place.error("malformed", "an absolute address follows symbol-relative ones in one function");
      case constants.SPAN_TOO_WIDE:
        return place.error("limit", "the probes of one function are spread over more than 4 GiB");
      default:
        return place.error("malformed", "a record changed while the file was being read");
    }
  }
}

/** Bytes that the caller or the kernel overwrites whole. */
export function allocateDirty(kernel: ProbeKernel, byteLength: number): number {
  return kernel.exports.allocateDirty(BigInt(byteLength)) >>> 0;
}

/** Runs work with a kernel, and then frees all that it allocated. */
export function withSession<Result>(
  { littleEndian, pointerSize }: Encoding,
  work: (session: Session) => Result,
): Result {
  const session = idle.pop() ?? new Session();
  try {
    session.kernel.exports.setEncoding(littleEndian, pointerSize);
    return session.kernel.scoped(() => work(session));
  } finally {
    idle.push(session);
  }
}
