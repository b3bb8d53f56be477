import { type ByteSource, halvesOf, partitionPoint, toByteSource } from "@profkit/primitives";
import { byU64, resized, rowsWhere } from "./columns.js";
import { type Encoding, type OnProgress, PROBE_SECTION } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { RecordScanner } from "./record-scanner.js";
import { SectionWindow } from "./section-window.js";

/** The size of a `.pseudo_probe` section's contents. */
export interface ProbeCounts {
  /** Sentinels are left out. */
  readonly probes: number;
  /** Function records, inlined ones too: the nodes of the inline trees. */
  readonly records: number;
  readonly topLevelRecords: number;
}

/** Options of {@link countProbes}. */
export interface CountOptions {
  /** Count only the top-level records with these GUIDs, and what is inlined into them. */
  readonly guids?: Iterable<bigint>;
  /** Defaults to true. */
  readonly littleEndian?: boolean;
  /** Defaults to 8. */
  readonly pointerSize?: 4 | 8;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Checks the whole of a `.pseudo_probe` section and counts what it holds. Damage is a `FormatError` with its offset. */
export function countProbes(section: Uint8Array | ByteSource, options: CountOptions = {}): ProbeCounts {
  const { littleEndian = true, pointerSize = 8, guids, onProgress } = options;
  const directory = new Directory(toByteSource(section), { littleEndian, pointerSize }, onProgress);
  return directory.count(directory.select(guids));
}

/** What the counting pass learns: a row for each top-level record, with the fields of {@link RecordScanner}. */
export class Directory {
  readonly source: ByteSource;
  readonly encoding: Encoding;
  readonly hasDiscriminators: boolean;
  length = 0;
  byteOffset = new Float64Array(0);
  byteLength = new Uint32Array(0);
  guid = new BigUint64Array(0);
  anchorKind = new Uint8Array(0);
  anchor = new BigUint64Array(0);
  lowest = new Float64Array(0);
  highest = new Float64Array(0);
  probeCount = new Uint32Array(0);
  nodeCount = new Uint32Array(0);
  #byGuid: number[] | undefined;

  constructor(source: ByteSource, encoding: Encoding, onProgress?: OnProgress) {
    this.source = source;
    this.encoding = encoding;
    const scanner = new RecordScanner(encoding.pointerSize);
    this.openWindow().forEachRecord((cursor) => {
      const start = cursor.fileOffset;
      scanner.scan(cursor);
      this.#append(scanner, start, cursor.fileOffset);
    }, onProgress);
    this.hasDiscriminators = scanner.sawDiscriminator;
  }

  openWindow(): SectionWindow {
    return new SectionWindow(this.source, PROBE_SECTION, this.encoding.littleEndian);
  }

  /** The records with those GUIDs, or all, in file order. */
  select(guids?: Iterable<bigint>): number[] {
    const wanted = guids && GuidTable.of(guids);
    const halves = halvesOf(this.guid);
    return rowsWhere(this.length, (row) => !wanted || wanted.get(halves[2 * row], halves[2 * row + 1]) >= 0);
  }

  /** The records with one GUID, in file order. Only the first call takes time. */
  recordsOf(guid: bigint): number[] {
    this.#byGuid ??= this.select().sort(byU64(halvesOf(this.guid)));
    const order = this.#byGuid;
    const start = partitionPoint(order.length, (i) => this.guid[order[i]] < guid);
    return order.slice(
      start,
      partitionPoint(order.length, (i) => this.guid[order[i]] <= guid),
    );
  }

  count(records: readonly number[]): ProbeCounts {
    const sum = (column: Uint32Array): number => records.reduce((total, record) => total + column[record], 0);
    return { probes: sum(this.probeCount), records: sum(this.nodeCount), topLevelRecords: records.length };
  }

  #append(scanned: RecordScanner, start: number, end: number): void {
    const row = this.length++;
    if (row === this.guid.length) this.#reserve(2 * row + 64);
    this.byteOffset[row] = start;
    this.byteLength[row] = end - start;
    this.guid[row] = scanned.guid;
    this.anchorKind[row] = scanned.anchorKind;
    this.anchor[row] = scanned.anchor;
    this.lowest[row] = scanned.lowest;
    this.highest[row] = scanned.highest;
    this.probeCount[row] = scanned.probeCount;
    this.nodeCount[row] = scanned.nodeCount;
  }

  #reserve(rows: number): void {
    this.byteOffset = resized(this.byteOffset, rows);
    this.byteLength = resized(this.byteLength, rows);
    this.guid = resized(this.guid, rows);
    this.anchorKind = resized(this.anchorKind, rows);
    this.anchor = resized(this.anchor, rows);
    this.lowest = resized(this.lowest, rows);
    this.highest = resized(this.highest, rows);
    this.probeCount = resized(this.probeCount, rows);
    this.nodeCount = resized(this.nodeCount, rows);
  }
}
