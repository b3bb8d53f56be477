import { nameHashes } from "@profkit/llvm-support";
import { ByteWriter } from "@profkit/primitives";
import type { FunctionTable } from "./function-table.js";
import { VALUE_KINDS } from "./kernel-constants.js";
import { makeLayout } from "./layout.js";

const NAMES_A_BATCH = 1024;

/** Collects functions: write a row's counters, bitmap and sites, then end it. */
export class TableBuilder {
  readonly counters = new ByteWriter();
  readonly bitmaps = new ByteWriter(0);
  /** Each value, and then its count. */
  readonly entries = new ByteWriter(0);
  /** How many sites of each kind the open row has. */
  readonly siteCounts = new Uint32Array(VALUE_KINDS);
  private readonly nameBytes = new ByteWriter();
  private readonly nameSpans = new ByteWriter();
  private readonly nameHashes = new ByteWriter();
  private readonly hashes = new ByteWriter();
  private readonly counterStarts = bounds();
  private readonly bitmapStarts = bounds();
  private readonly siteStarts = bounds();
  private readonly entryStarts = bounds();
  private unhashed: Uint8Array[] = [];
  private siteCount = 0;

  endSite(): void {
    this.entryStarts.u32(this.entries.byteLength / 16);
  }

  endRow(name: Uint8Array, hash: bigint): void {
    this.nameSpans.u32(this.nameBytes.byteLength);
    this.nameSpans.u32(name.length);
    this.nameBytes.bytes(name);
    if (this.unhashed.push(name) === NAMES_A_BATCH) this.hashNames();
    this.hashes.u64(hash);
    this.counterStarts.u32(this.counters.byteLength / 8);
    this.bitmapStarts.u32(this.bitmaps.byteLength);
    for (let kind = 0; kind < VALUE_KINDS; kind++) {
      this.siteCount += this.siteCounts[kind];
      this.siteStarts.u32(this.siteCount);
      this.siteCounts[kind] = 0;
    }
  }

  finish(): FunctionTable {
    this.hashNames();
    const [counterStarts, counterCounts] = startsAndLengths(this.counterStarts);
    const [bitmapStarts, bitmapLengths] = startsAndLengths(this.bitmapStarts);
    const names = { bytes: this.nameBytes.finish(), spans: cellsOf(this.nameSpans) };
    return {
      layout: makeLayout(names, {
        nameHashes: wordsOf(this.nameHashes),
        hashes: wordsOf(this.hashes),
        counterStarts,
        counterCounts,
        bitmapStarts,
        bitmapLengths,
        siteStarts: cellsOf(this.siteStarts),
      }),
      counters: wordsOf(this.counters),
      bitmaps: this.bitmaps.finish(),
      values: { entryStarts: cellsOf(this.entryStarts), entries: wordsOf(this.entries) },
    };
  }

  private hashNames(): void {
    this.nameHashes.bytes(new Uint8Array(nameHashes(this.unhashed).buffer));
    this.unhashed = [];
  }
}

/** The bounds of adjoining ranges, which begin at 0. */
function bounds(): ByteWriter {
  const column = new ByteWriter();
  column.u32(0);
  return column;
}

function cellsOf(column: ByteWriter): Uint32Array {
  return new Uint32Array(column.finish().buffer, 0, column.byteLength / 4);
}

function wordsOf(column: ByteWriter): BigUint64Array {
  return new BigUint64Array(column.finish().buffer, 0, column.byteLength / 8);
}

function startsAndLengths(column: ByteWriter): [Uint32Array, Uint32Array] {
  const cells = cellsOf(column);
  const starts = cells.subarray(0, -1);
  return [starts, starts.map((start, row) => cells[row + 1] - start)];
}
