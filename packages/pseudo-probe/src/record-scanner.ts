import type { Cursor } from "@profkit/primitives";
import {
  GUID_BYTES,
  isShortProbe,
  ProbeFields,
  readU32Leb,
  SHORT_INLINEE_BYTES,
  shortProbeDelta,
  shortProbeLength,
} from "./encoding.js";

/** What the addresses of a top-level record count from. */
export const Anchor = {
  /** The symbol whose name hashes to the record's GUID. */
  ownSymbol: 0,
  /** The symbol that the record's sentinel names. */
  sentinel: 1,
  /** An address in the record. */
  absolute: 2,
  /** The last address of the record before, which goes back to an absolute one. */
  carried: 3,
} as const;

export const MAX_SPAN_BYTES = 2 ** 32;

/** Checks and measures one top-level record at a time, and stores no probe. The fields describe the last one. */
export class RecordScanner {
  guid = 0n;
  anchorKind: number = Anchor.ownSymbol;
  /** A symbol's GUID or an address, as `anchorKind` says. */
  anchor = 0n;
  /** The least and greatest distance of a probe from the anchor. */
  lowest = 0;
  highest = 0;
  probeCount = 0;
  /** The record and its inlinees. */
  nodeCount = 0;
  /** Whether any probe so far had one. */
  sawDiscriminator = false;
  readonly #pointerSize: 4 | 8;
  readonly #fields = new ProbeFields();
  #carriedAddress: bigint | undefined;

  constructor(pointerSize: 4 | 8) {
    this.#pointerSize = pointerSize;
  }

  scan(cursor: Cursor): void {
    const start = cursor.position;
    this.guid = cursor.u64();
    this.anchorKind = this.#carriedAddress === undefined ? Anchor.ownSymbol : Anchor.carried;
    this.anchor = this.#carriedAddress ?? this.guid;
    const probes = readU32Leb(cursor, "a count of probes");
    const inlinees = readU32Leb(cursor, "a count of inlinees");
    const sentinels = probes > 0 && this.#readSentinel(cursor) ? 1 : 0;
    const lastOffset = this.#scanBody(cursor, probes - sentinels, inlinees);
    if (this.highest - this.lowest >= MAX_SPAN_BYTES) {
      throw cursor.seek(start).error("limit", "the probes of one function are spread over more than 4 GiB");
    }
    this.#carriedAddress = this.anchorKind >= Anchor.absolute ? this.anchor + BigInt(lastOffset) : undefined;
  }

  #readSentinel(cursor: Cursor): boolean {
    const start = cursor.position;
    this.#fields.read(cursor, this.#pointerSize);
    if (this.#fields.form !== "sentinel") {
      cursor.position = start;
      return false;
    }
    this.anchorKind = Anchor.sentinel;
    this.anchor = this.#fields.word;
    return true;
  }

  // The inlinees follow in preorder, so a count of those still to come is all the stack that a scan needs.
  #scanBody(cursor: Cursor, ownProbes: number, inlinees: number): number {
    const { view } = cursor;
    const end = view.byteLength;
    let at = cursor.position;
    let offset = 0;
    let lowest = 0;
    let highest = 0;
    let probeCount = 0;
    let nodeCount = 1;
    for (let probes = ownProbes, pending = inlinees; ; nodeCount++, pending--) {
      for (const last = probeCount + probes; probeCount < last; probeCount++) {
        const word = at + 4 <= end ? view.getInt32(at, true) : 0;
        if (isShortProbe(word)) {
          offset += shortProbeDelta(word);
          at += shortProbeLength(word);
        } else {
          offset = this.#scanLongProbe(cursor.seek(at), offset, probeCount === 0);
          at = cursor.position;
        }
        if (offset > highest || probeCount === 0) highest = offset;
        if (offset < lowest || probeCount === 0) lowest = offset;
      }
      if (pending === 0) break;
      const counts = at + SHORT_INLINEE_BYTES <= end ? view.getUint16(at + 1 + GUID_BYTES, true) : 0x80;
      if ((counts & 0x8080) === 0 && view.getInt8(at) >= 0) {
        probes = counts & 0xff;
        pending += counts >> 8;
        at += SHORT_INLINEE_BYTES;
      } else {
        readU32Leb(cursor.seek(at), "a call's index");
        cursor.skip(GUID_BYTES, "an inlinee's GUID");
        probes = readU32Leb(cursor, "a count of probes");
        pending += readU32Leb(cursor, "a count of inlinees");
        at = cursor.position;
      }
    }
    cursor.position = at;
    this.lowest = lowest;
    this.highest = highest;
    this.probeCount = probeCount;
    this.nodeCount = nodeCount;
    return offset;
  }

  /** Returns the probe's distance from the anchor. */
  #scanLongProbe(cursor: Cursor, offset: number, isFirst: boolean): number {
    const start = cursor.position;
    const fields = this.#fields;
    fields.read(cursor, this.#pointerSize);
    this.sawDiscriminator ||= fields.discriminator !== 0;
    if (fields.form === "delta") return offset + fields.delta;
    if (fields.form === "sentinel")
      throw cursor.seek(start).error("malformed", "a sentinel is not first in its function");
    if (isFirst) this.anchor = fields.word;
    else if (this.anchorKind < Anchor.absolute) {
      throw cursor.seek(start).error("malformed", "an absolute address follows symbol-relative ones in one function");
    }
    this.anchorKind = Anchor.absolute;
    return Number(fields.word - this.anchor);
  }
}
