import { type ByteSource, halvesOf, partitionPoint, toByteSource } from "@profkit/primitives";
import { byU64, rowsWhere } from "./columns.js";
import type { Encoding, OnProgress } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { type RecordColumns, scanRecords } from "./record-scanner.js";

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

/** The top-level records of a section that has been checked. */
export class Directory {
  readonly source: ByteSource;
  readonly records: RecordColumns;
  #byGuid: number[] | undefined;

  constructor(source: ByteSource, encoding: Encoding, onProgress?: OnProgress) {
    this.source = source;
    this.records = scanRecords(source, encoding, onProgress);
  }

  /** The records with those GUIDs, or all, in file order. */
  select(guids?: Iterable<bigint>): number[] {
    const found = guids && GuidTable.of(guids).getAll(this.records.guid);
    return rowsWhere(this.records.length, (row) => !found || found[row] >= 0);
  }

  /** The records with one GUID, in file order. Only the first call takes time. */
  recordsOf(guid: bigint): number[] {
    this.#byGuid ??= this.select().sort(byU64(halvesOf(this.records.guid)));
    const order = this.#byGuid;
    const start = partitionPoint(order.length, (i) => this.records.guid[order[i]] < guid);
    return order.slice(
      start,
      partitionPoint(order.length, (i) => this.records.guid[order[i]] <= guid),
    );
  }

  count(records: readonly number[]): ProbeCounts {
    const sum = (column: Uint32Array): number => records.reduce((total, record) => total + column[record], 0);
    return {
      probes: sum(this.records.probeCount),
      records: sum(this.records.nodeCount),
      topLevelRecords: records.length,
    };
  }
}
