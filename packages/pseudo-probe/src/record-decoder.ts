import type { Cursor } from "@profkit/primitives";
import type { Directory } from "./directory.js";
import {
  GUID_BYTES,
  isShortProbe,
  ProbeFields,
  SHORT_INLINEE_BYTES,
  shortProbeDelta,
  shortProbeLength,
} from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { Anchor } from "./record-scanner.js";
import type { SectionWindow } from "./section-window.js";

/** Decodes records that the counting pass has checked into columns, which it allocates once. */
export class RecordDecoder {
  /** By probe. `offset` is the address less the base that `decode` was given. */
  readonly offset: Uint32Array;
  readonly index: Uint32Array;
  readonly type: Uint8Array;
  readonly discriminator: Uint32Array;
  readonly node: Uint32Array;
  /** By node, in preorder. `function` is a row of `functions`. */
  readonly parent: Int32Array;
  readonly callIndex: Uint32Array;
  readonly function: Uint32Array;
  /** The bytes of a node without its inlinees. Empty unless the decoder is from `forOneAtATime`. */
  readonly nodeBytes: Uint32Array;
  readonly functions: GuidTable;
  readonly #directory: Directory;
  readonly #window: SectionWindow;
  readonly #fields = new ProbeFields();
  // The parent of each inlinee still to come, the next one on top.
  #parents = new Int32Array(0);

  constructor(directory: Directory, probes: number, nodes: number, measuredNodes = 0) {
    this.offset = new Uint32Array(probes);
    this.index = new Uint32Array(probes);
    this.type = new Uint8Array(probes);
    this.discriminator = new Uint32Array(probes);
    this.node = new Uint32Array(probes);
    this.parent = new Int32Array(nodes);
    this.callIndex = new Uint32Array(nodes);
    this.function = new Uint32Array(nodes);
    this.nodeBytes = new Uint32Array(measuredNodes);
    this.functions = new GuidTable(Math.min(nodes, 2 * directory.length));
    this.#directory = directory;
    this.#window = directory.openWindow();
  }

  /** A decoder with room for any one of `records`. */
  static forOneAtATime(directory: Directory, records: readonly number[]): RecordDecoder {
    const most = (column: Uint32Array): number => records.reduce((max, record) => Math.max(max, column[record]), 0);
    const nodes = most(directory.nodeCount);
    return new RecordDecoder(directory, most(directory.probeCount), nodes, nodes);
  }

  /** Fills the rows from `firstProbe` and `firstNode` on. The record's lowest probe gets the offset `lowestOffset`. */
  decode(record: number, firstProbe = 0, firstNode = 0, lowestOffset = 0): void {
    const { byteOffset, byteLength, nodeCount, lowest, anchorKind, encoding } = this.#directory;
    if (this.#parents.length < nodeCount[record]) this.#parents = new Int32Array(2 * nodeCount[record]);
    const cursor = this.#window.at(byteOffset[record], byteLength[record]);
    const start = cursor.position;
    this.parent[firstNode] = -1;
    this.callIndex[firstNode] = 0;
    this.function[firstNode] = this.#functionAt(cursor, start);
    cursor.skip(GUID_BYTES);
    let probes = cursor.uleb();
    const inlinees = cursor.uleb();
    if (anchorKind[record] === Anchor.sentinel) {
      this.#fields.read(cursor, encoding.pointerSize);
      probes--;
    }
    const anchorOffset = (lowestOffset - lowest[record]) | 0;
    this.#decodeBody(cursor, record, start, anchorOffset, firstProbe, firstNode, probes, inlinees);
  }

  // One function with everything in locals: this loop is most of the time of a full decode.
  #decodeBody(
    cursor: Cursor,
    record: number,
    recordStart: number,
    anchorOffset: number,
    firstProbe: number,
    firstNode: number,
    ownProbes: number,
    ownInlinees: number,
  ): void {
    const { offset, index, type, node, parent, callIndex, nodeBytes, function: functionOf } = this;
    const { view } = cursor;
    const parents = this.#parents;
    const end = view.byteLength;
    const measures = nodeBytes.length > 0;
    let at = cursor.position;
    let address = anchorOffset;
    let row = firstProbe;
    let pending = 0;
    for (let current = firstNode, start = recordStart, probes = ownProbes, inlinees = ownInlinees; ; ) {
      for (const last = row + probes; row < last; row++) {
        const word = at + 4 <= end ? view.getInt32(at, true) : 0;
        if (isShortProbe(word)) {
          index[row] = word & 0x7f;
          type[row] = (word >> 8) & 3;
          address = (address + shortProbeDelta(word)) | 0;
          at += shortProbeLength(word);
        } else {
          address = this.#decodeLongProbe(cursor.seek(at), record, row, address, anchorOffset);
          at = cursor.position;
        }
        offset[row] = address;
        node[row] = current;
      }
      if (measures) nodeBytes[current] = at - start;
      for (const top = pending + inlinees; pending < top; pending++) parents[pending] = current;
      if (pending === 0) return;
      start = at;
      parent[++current] = parents[--pending];
      const counts = view.getUint16(at + 1 + GUID_BYTES, true);
      if ((counts & 0x8080) === 0 && view.getInt8(at) >= 0) {
        callIndex[current] = view.getInt8(at);
        functionOf[current] = this.#functionAt(cursor, at + 1);
        probes = counts & 0xff;
        inlinees = counts >> 8;
        at += SHORT_INLINEE_BYTES;
      } else {
        callIndex[current] = cursor.seek(at).uleb();
        functionOf[current] = this.#functionAt(cursor, cursor.position);
        cursor.skip(GUID_BYTES);
        probes = cursor.uleb();
        inlinees = cursor.uleb();
        at = cursor.position;
      }
    }
  }

  /** Returns the probe's offset. Offsets are below 2^32, so 32-bit arithmetic is exact. */
  #decodeLongProbe(cursor: Cursor, record: number, row: number, previous: number, anchorOffset: number): number {
    const fields = this.#fields;
    fields.read(cursor, this.#directory.encoding.pointerSize);
    this.index[row] = fields.index;
    this.type[row] = fields.type;
    // A column that is never written takes no memory.
    if (fields.discriminator !== 0) this.discriminator[row] = fields.discriminator;
    if (fields.form === "delta") return (previous + fields.delta) | 0;
    return (anchorOffset + Number(fields.word - this.#directory.anchor[record])) | 0;
  }

  #functionAt({ view, littleEndian }: Cursor, at: number): number {
    return littleEndian
      ? this.functions.add(view.getInt32(at, true), view.getInt32(at + 4, true))
      : this.functions.add(view.getInt32(at + 4), view.getInt32(at));
  }
}
