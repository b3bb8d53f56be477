import { type ByteSource, halvesOf } from "@profkit/primitives";
import type { Directory } from "./directory.js";
import type { Encoding, OnProgress } from "./encoding.js";
import { allocateDirty, type ProbeKernel, type Session, withSession } from "./probe-kernel.js";
import type { RecordColumns } from "./record-scanner.js";

/** By probe. `offset` is the address less that of the record's or the cluster's lowest probe. */
export interface ProbeColumns {
  readonly offset: Uint32Array;
  readonly index: Uint32Array;
  readonly type: Uint8Array;
  readonly node: Uint32Array;
  readonly discriminator: Uint32Array;
}

/** The probes, and by node in preorder, the inline trees. */
export interface DecodedColumns extends ProbeColumns {
  readonly parent: Int32Array;
  readonly callIndex: Uint32Array;
  readonly function: Uint32Array;
}

/** Views of the kernel's memory. `discriminator` is empty if the section has none. */
export interface DecodedBatch extends DecodedColumns {
  /** The bytes of each node without its inlinees. */
  readonly nodeBytes: Uint32Array;
  /** What `function` refers to. */
  readonly guids: BigUint64Array;
}

/** Records to decode together, in file order. */
export interface Batch {
  readonly records: ArrayLike<number>;
  /** By position in `records`: the record's first row in the batch, and its lowest probe's offset. */
  readonly firstRow: ArrayLike<number>;
  readonly lowestOffset?: ArrayLike<number>;
  /** With any gaps between records. */
  readonly rowCount: number;
  /** What `node` and `parent` call the batch's first node. */
  readonly firstNode: number;
  /** The rows to sort by offset. */
  readonly sorts: readonly RowsToSort[];
}

export type RowsToSort = readonly [firstRow: number, length: number];

/** V8 copies into shared memory a byte at a time, unless source and target lie alike within a word. */
export const WORD_BYTES = 8;

// A batch's columns then stay in the processor's cache from decoding to sorting and copying.
const BATCH_BYTES = 2 ** 20;

/** Where each batch starts in `records`, and then where the last one ends. */
export function batchStarts({ byteLength }: RecordColumns, records: readonly number[]): number[] {
  const starts: number[] = [];
  for (let position = 0, filled = BATCH_BYTES; position < records.length; filled += byteLength[records[position++]]) {
    if (filled < BATCH_BYTES) continue;
    starts.push(position);
    filled = 0;
  }
  return [...starts, records.length];
}

/** Decodes records a batch at a time, with their probes left in file order. */
export function forEachBatch(
  directory: Directory,
  records: readonly number[],
  use: (batch: DecodedBatch, records: readonly number[]) => void,
  onProgress?: OnProgress,
): void {
  const starts = batchStarts(directory.records, records);
  for (let batch = 0; batch + 1 < starts.length; batch++) {
    const members = records.slice(starts[batch], starts[batch + 1]);
    const firstRow = [0];
    for (const [i, record] of members.entries()) firstRow.push(firstRow[i] + directory.records.probeCount[record]);
    const plan = { records: members, firstRow, rowCount: firstRow[members.length], firstNode: 0, sorts: [] };
    decodeBatch(directory.source, directory.records, plan, (decoded) => use(decoded, members));
    onProgress?.(starts[batch + 1], records.length);
  }
}

/** Decodes records that the counting pass has checked. The result is valid only during `use`. */
export function decodeBatch<Result>(
  source: ByteSource,
  columns: RecordColumns,
  batch: Batch,
  use: (decoded: DecodedBatch) => Result,
): Result {
  return withSession(columns, (session) => {
    const { kernel } = session;
    const nodes = sumOver(batch.records, columns.nodeCount);
    const viewProbes = allocateProbes(kernel, batch.rowCount, columns.hasDiscriminators);
    // The nodes lie within a word as they will in their final columns.
    const lead = (4 * batch.firstNode) % WORD_BYTES;
    const [parent, callIndex, functions, nodeBytes] = [4, 4, 4, 4].map(
      (size) => allocateDirty(kernel, size * nodes + lead) + lead,
    );
    kernel.exports.setNodeColumns(parent, callIndex, functions, nodeBytes, nodes, batch.firstNode);
    const guids = kernel.exports.startFunctions(nodes);
    for (let position = 0; position < batch.records.length; )
      position = decodeRun(session, source, columns, batch, position);
    for (const rows of batch.sorts) kernel.exports.sortRows(...rows);
    return use({
      ...viewProbes(),
      parent: kernel.view(Int32Array, parent, nodes),
      callIndex: kernel.view(Uint32Array, callIndex, nodes),
      function: kernel.view(Uint32Array, functions, nodes),
      nodeBytes: kernel.view(Uint32Array, nodeBytes, nodes),
      guids: kernel.view(BigUint64Array, guids, kernel.exports.functionCount()),
    });
  });
}

/** Sorts rows that are already in their final columns. */
export function sortInPlace(columns: RecordColumns, probes: ProbeColumns, [firstRow, length]: RowsToSort): void {
  withSession(columns, ({ kernel }) => {
    const viewProbes = allocateProbes(kernel, length, columns.hasDiscriminators);
    copyRows(probes, firstRow, viewProbes(), 0, length);
    kernel.exports.sortRows(0, length);
    copyRows(viewProbes(), 0, probes, firstRow, length);
  });
}

/** Sorts rows stably by their addresses, as the probes of one function are sorted: a half of the address at a time. */
export function sortByAddress(encoding: Encoding, rows: Uint32Array, addresses: BigUint64Array): void {
  withSession(encoding, ({ kernel }) => {
    const viewProbes = allocateProbes(kernel, rows.length, false);
    const halves = halvesOf(addresses);
    viewProbes().node.set(rows);
    for (const half of [0, 1]) {
      const { offset, node } = viewProbes();
      for (let i = 0; i < node.length; i++) offset[i] = halves[2 * node[i] + half];
      kernel.exports.sortRows(0, rows.length);
    }
    rows.set(viewProbes().node);
  });
}

export function copyRows(from: ProbeColumns, fromRow: number, to: ProbeColumns, toRow: number, length: number): void {
  for (const name of ["offset", "index", "type", "node", "discriminator"] as const) {
    if (to[name].length > 0 && from[name].length > 0)
      to[name].set(from[name].subarray(fromRow, fromRow + length), toRow);
  }
}

export function sumOver(records: ArrayLike<number>, column: Uint32Array): number {
  let total = 0;
  for (let i = 0; i < records.length; i++) total += column[records[i]];
  return total;
}

/** Returns a way to view the columns, since any later allocation may move them. */
function allocateProbes(kernel: ProbeKernel, length: number, hasDiscriminators: boolean): () => ProbeColumns {
  const [offset, index, type, node] = [4, 4, 1, 4].map((size) => allocateDirty(kernel, size * length));
  const discriminator = hasDiscriminators ? kernel.allocate(4 * length) : 0;
  kernel.exports.setProbeColumns(offset, index, type, node, discriminator);
  return (): ProbeColumns => ({
    offset: kernel.view(Uint32Array, offset, length),
    index: kernel.view(Uint32Array, index, length),
    type: kernel.view(Uint8Array, type, length),
    node: kernel.view(Uint32Array, node, length),
    discriminator: kernel.view(Uint32Array, discriminator, hasDiscriminators ? length : 0),
  });
}

/** Decodes the records from `first` on that are neighbours in the file, with one read. Returns where it stopped. */
function decodeRun(session: Session, source: ByteSource, columns: RecordColumns, batch: Batch, first: number): number {
  const { byteOffset, byteLength, probeCount, nodeCount, lowest } = columns;
  const { records, firstRow, lowestOffset } = batch;
  let end = first + 1;
  while (records[end] === records[end - 1] + 1) end++;
  const start = byteOffset[records[first]];
  const runLength = byteOffset[records[end - 1]] + byteLength[records[end - 1]] - start;
  const address = session.load(source, start, runLength).byteOffset;
  const anchors = halvesOf(columns.anchor);
  for (let i = first; i < end; i++) {
    const record = records[i];
    session.kernel.exports.decodeRecord(
      address + byteOffset[record] - start,
      byteLength[record],
      firstRow[i],
      probeCount[record],
      nodeCount[record],
      (lowestOffset?.[i] ?? 0) - lowest[record],
      anchors[2 * record],
    );
  }
  return end;
}
