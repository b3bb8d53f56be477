import type { ByteSource, Cursor } from "@profkit/primitives";
import { type Column, resized, roomFor } from "./columns.js";
import { type Encoding, type OnProgress, PROBE_SECTION } from "./encoding.js";
import { type Session, withSession } from "./probe-kernel.js";
import { forEachWindow } from "./section-window.js";

/** What the counting pass learns: a row for each top-level record. It is plain data, which can go to a thread. */
export interface RecordColumns extends Encoding {
  readonly length: number;
  /** Whether any probe has one. */
  readonly hasDiscriminators: boolean;
  readonly byteOffset: Float64Array;
  readonly byteLength: Uint32Array;
  readonly guid: BigUint64Array;
  /** What the record's addresses count from: `OWN_SYMBOL` or one of its like. */
  readonly anchorKind: Uint8Array;
  /** A symbol's GUID or an address, as `anchorKind` says. */
  readonly anchor: BigUint64Array;
  /** The least and greatest distance of a probe from the anchor. */
  readonly lowest: Float64Array;
  readonly highest: Float64Array;
  readonly probeCount: Uint32Array;
  /** The record and its inlinees. */
  readonly nodeCount: Uint32Array;
}

const ROWS_PER_CALL = 4096;

/** Checks and measures every record of a `.pseudo_probe` section. */
export function scanRecords(source: ByteSource, encoding: Encoding, onProgress?: OnProgress): RecordColumns {
  return withSession(encoding, (session) => {
    const scanner = new Scanner(session, source.byteLength);
    const { kernel } = session;
    // The next window takes this one's place: a scan allocates nothing else.
    const load = (byteOffset: number, byteLength: number): Uint8Array =>
      kernel.scoped(() => session.load(source, byteOffset, byteLength));
    forEachWindow(
      source.byteLength,
      load,
      { section: PROBE_SECTION },
      (cursor) => scanner.scanWindow(cursor),
      onProgress,
    );
    return scanner.finish(encoding);
  });
}

class Scanner {
  // In the order in which the kernel's `startScan` takes them.
  readonly #columns = {
    byteLength: new Uint32Array(),
    guid: new BigUint64Array(),
    anchorKind: new Uint8Array(),
    anchor: new BigUint64Array(),
    lowest: new Float64Array(),
    highest: new Float64Array(),
    probeCount: new Uint32Array(),
    nodeCount: new Uint32Array(),
  };
  readonly #session: Session;
  readonly #sectionBytes: number;
  readonly #addresses: number[];
  #length = 0;

  constructor(session: Session, sectionBytes: number) {
    const { kernel } = session;
    this.#sectionBytes = sectionBytes;
    this.#session = session;
    this.#addresses = Object.values(this.#columns).map((column) =>
      kernel.allocate(ROWS_PER_CALL * column.BYTES_PER_ELEMENT),
    );
    kernel.exports.startScan(...(this.#addresses as Parameters<typeof kernel.exports.startScan>));
  }

  scanWindow(cursor: Cursor): void {
    const { kernel } = this.#session;
    const start = cursor.data.byteOffset;
    while (!cursor.atEnd) {
      try {
        kernel.exports.scanRecords(start + cursor.position, start + cursor.data.length, ROWS_PER_CALL);
      } finally {
        cursor.position = (kernel.exports.scannedEnd() >>> 0) - start;
        this.#append(kernel.exports.scannedRows(), cursor.fileOffset);
      }
    }
  }

  finish({ littleEndian, pointerSize }: Encoding): RecordColumns {
    const length = this.#length;
    this.#replaceColumns((column) => column.subarray(0, length));
    const byteOffset = new Float64Array(length);
    for (let row = 1; row < length; row++) byteOffset[row] = byteOffset[row - 1] + this.#columns.byteLength[row - 1];
    const hasDiscriminators = Boolean(this.#session.kernel.exports.hasDiscriminators());
    return { littleEndian, pointerSize, length, hasDiscriminators, byteOffset, ...this.#columns };
  }

  #append(rows: number, scannedBytes: number): void {
    if (this.#length + rows > this.#columns.guid.length) {
      const room = roomFor(this.#length + rows, scannedBytes, this.#sectionBytes);
      this.#replaceColumns((column) => resized(column, room));
    }
    Object.values(this.#columns).forEach(({ buffer, BYTES_PER_ELEMENT: size }, index) => {
      const cells = this.#session.kernel.view(Uint8Array, this.#addresses[index], rows * size);
      new Uint8Array(buffer).set(cells, this.#length * size);
    });
    this.#length += rows;
  }

  #replaceColumns(replace: (column: Column) => Column): void {
    for (const [name, column] of Object.entries(this.#columns))
      Object.assign(this.#columns, { [name]: replace(column) });
  }
}
