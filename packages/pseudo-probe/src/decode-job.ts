import { type ByteSource, FormatError } from "@profkit/primitives";
import { type DecodePlan, rowsOf, runBatch } from "./decode-plan.js";
import type { Directory, ProbeCounts } from "./directory.js";
import { type OnProgress, PROBE_SECTION } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import type { Placement } from "./placement.js";
import { batchStarts, type DecodedColumns, sortInPlace, sumOver } from "./record-decoder.js";
import { type Clusters, layOutRows } from "./row-layout.js";
import type { Helpers } from "./threads.js";

interface JobOptions {
  readonly helpers?: Helpers;
  readonly onProgress?: OnProgress;
}

const MAX_ROWS = 2 ** 31 - 1;

/**
 * Decodes top-level records, given in file order, and sorts their probes by address. Helpers prepare the columns while
 * `place` reads the symbols.
 */
export function decodeColumns(
  directory: Directory,
  place: () => Placement,
  records: readonly number[],
  options: JobOptions,
): { columns: DecodedColumns; clusters: Clusters; functions: GuidTable } {
  const Memory = options.helpers ? SharedArrayBuffer : ArrayBuffer;
  const columns = allocateColumns(directory.count(records), Memory);
  // A column that is never written takes no memory.
  const { discriminator, ...alwaysWritten } = columns;
  options.helpers?.touch(Object.values(directory.records.hasDiscriminators ? columns : alwaysWritten));
  const plan = planDecoding(place(), records);
  const { clusters } = plan.layout;
  const isSorted = new Uint8Array(new Memory(clusters.length));
  const functions = runPlan(directory.source, { ...plan, output: { columns, isSorted } }, options);
  for (let cluster = isSorted.indexOf(0); cluster >= 0; cluster = isSorted.indexOf(0, cluster + 1)) {
    sortInPlace(directory.records, columns, rowsOf(plan.layout, cluster, clusters.firstRow[cluster]));
  }
  return { columns, clusters, functions };
}

/** Decodes every record, and keeps only the functions that they mention. */
export function collectFunctions(placement: Placement, options: JobOptions): GuidTable {
  const { directory } = placement;
  return runPlan(directory.source, planDecoding(placement, directory.select()), options);
}

function allocateColumns(
  { probes, records }: ProbeCounts,
  Memory: new (byteLength: number) => ArrayBufferLike,
): DecodedColumns {
  if (Math.max(probes, records) > MAX_ROWS) {
    throw new FormatError({
      code: "limit",
      section: PROBE_SECTION,
      message: `there are ${probes} probes in ${records} records; the limit for each is ${MAX_ROWS}`,
      remedy: "Decode fewer functions at once.",
    });
  }
  const words = (length: number): Uint32Array => new Uint32Array(new Memory(4 * length));
  return {
    offset: words(probes),
    index: words(probes),
    type: new Uint8Array(new Memory(probes)),
    node: words(probes),
    discriminator: words(probes),
    parent: new Int32Array(new Memory(4 * records)),
    callIndex: words(records),
    function: words(records),
  };
}

function planDecoding(placement: Placement, records: readonly number[]): DecodePlan {
  const directory = placement.directory.records;
  const listed = new Uint32Array(records);
  const starts = batchStarts(directory, records);
  const firstNodes = [0];
  for (let i = 1; i < starts.length; i++) {
    firstNodes.push(firstNodes[i - 1] + sumOver(listed.subarray(starts[i - 1], starts[i]), directory.nodeCount));
  }
  return { directory, records: listed, layout: layOutRows(placement, records), starts, firstNodes };
}

// Functions are numbered in the order of the batches, so that the result is the same for any number of threads.
function runPlan(source: ByteSource, plan: DecodePlan, { helpers, onProgress }: JobOptions): GuidTable {
  const batchCount = plan.starts.length - 1;
  const functions = new GuidTable(Math.min(plan.firstNodes[batchCount], 3 * plan.records.length));
  const ownResults = new Map<number, BigUint64Array>();
  helpers?.share(plan);
  for (let batch = 0; batch < batchCount; batch++) {
    let guids = ownResults.get(batch) ?? helpers?.result(batch, false);
    while (!guids) {
      const next = helpers ? helpers.claim() : batch;
      if (next < batchCount) ownResults.set(next, runBatch(source, plan, next));
      const isLast = next >= batchCount;
      guids = ownResults.get(batch) ?? helpers?.result(batch, isLast);
      if (isLast) guids ??= runBatch(source, plan, batch);
    }
    ownResults.delete(batch);
    const rows = functions.addAll(guids);
    if (plan.output)
      renumber(plan.output.columns.function.subarray(plan.firstNodes[batch], plan.firstNodes[batch + 1]), rows);
    onProgress?.(batch + 1, batchCount);
  }
  return functions;
}

function renumber(cells: Uint32Array, rows: Int32Array): void {
  let i = 0;
  // Four at a step take little more than half the time.
  for (; i + 3 < cells.length; i += 4) {
    cells[i] = rows[cells[i]];
    cells[i + 1] = rows[cells[i + 1]];
    cells[i + 2] = rows[cells[i + 2]];
    cells[i + 3] = rows[cells[i + 3]];
  }
  for (; i < cells.length; i++) cells[i] = rows[cells[i]];
}
