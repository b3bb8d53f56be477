import type { ByteSource } from "@profkit/primitives";
import { copyRows, type DecodedColumns, decodeBatch, type RowsToSort, WORD_BYTES } from "./record-decoder.js";
import type { RecordColumns } from "./record-scanner.js";
import type { RowLayout } from "./row-layout.js";

/** Gives each batch its place in the columns, so that any thread can decode any batch. It is plain data. */
export interface DecodePlan {
  readonly directory: RecordColumns;
  /** The records to decode, in file order. */
  readonly records: Uint32Array;
  readonly layout: RowLayout;
  /** By batch, with one more entry for the end: its first position in `records`, and its first node. */
  readonly starts: readonly number[];
  readonly firstNodes: readonly number[];
  /** Absent if only the functions are wanted. */
  readonly output?: {
    readonly columns: DecodedColumns;
    /** By cluster: 1 once it is sorted. One whose records lie in several batches is left for the end. */
    readonly isSorted: Uint8Array;
  };
}

/** Rows that follow each other both in a batch and in the columns. */
interface Run {
  readonly row: number;
  readonly batchRow: number;
  length: number;
}

/** Decodes one batch into its place. Its `function` cells refer to the GUIDs that are returned. */
export function runBatch(source: ByteSource, plan: DecodePlan, number: number): BigUint64Array {
  const { directory, layout, output } = plan;
  const [start, end] = [plan.starts[number], plan.starts[number + 1]];
  const firstNode = plan.firstNodes[number];
  const { firstRow, rowCount, runs, whole } = arrange(plan, start, end);
  const records = plan.records.subarray(start, end);
  const lowestOffset = layout.lowestOffset.subarray(start, end);
  const sorts = output ? whole.map(([cluster, batchRow]) => rowsOf(layout, cluster, batchRow)) : [];
  return decodeBatch(source, directory, { records, firstRow, rowCount, lowestOffset, firstNode, sorts }, (decoded) => {
    if (output) {
      for (const { row, batchRow, length } of runs) copyRows(decoded, batchRow, output.columns, row, length);
      for (const name of ["parent", "callIndex", "function"] as const)
        output.columns[name].set(decoded[name], firstNode);
      for (const [cluster] of whole) output.isSorted[cluster] = 1;
    }
    return decoded.guids.slice();
  });
}

/** A cluster's rows, when its first is at `firstRow`. */
export function rowsOf({ clusters }: RowLayout, cluster: number, firstRow: number): RowsToSort {
  return [firstRow, clusters.firstRow[cluster + 1] - clusters.firstRow[cluster]];
}

/** Orders and aligns a batch's rows as the columns have them, and finds the clusters that lie in it whole. */
function arrange(
  { directory, records, layout }: DecodePlan,
  start: number,
  end: number,
): { firstRow: Uint32Array; rowCount: number; runs: Run[]; whole: [cluster: number, batchRow: number][] } {
  const order: number[] = [];
  for (let i = start; i < end; i++) if (directory.probeCount[records[i]] > 0) order.push(i);
  order.sort((a, b) => layout.firstRow[a] - layout.firstRow[b]);
  const firstRow = new Uint32Array(end - start);
  const runs: Run[] = [];
  const whole: [number, number][] = [];
  let [batchRow, cluster, clusterRow] = [0, -1, 0];
  for (const i of order) {
    const row = layout.firstRow[i];
    const length = directory.probeCount[records[i]];
    const run = runs.at(-1);
    if (run && run.row + run.length === row) run.length += length;
    else {
      batchRow += (row - batchRow) & (WORD_BYTES - 1);
      runs.push({ row, batchRow, length });
      cluster = -1;
    }
    if (layout.leads[i] >= 0) {
      cluster = layout.leads[i];
      clusterRow = batchRow;
    }
    if (cluster >= 0 && row + length === layout.clusters.firstRow[cluster + 1]) whole.push([cluster, clusterRow]);
    firstRow[i - start] = batchRow;
    batchRow += length;
  }
  return { firstRow, rowCount: batchRow, runs, whole };
}
