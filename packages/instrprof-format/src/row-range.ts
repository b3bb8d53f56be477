// Large tables pass through the kernel a range of rows at a time, so that they are never held twice.
import type { FunctionTable } from "./function-table.js";
import type { PackedNames } from "./layout.js";
import { COLUMN } from "./table-columns.js";
import type { TableKernel } from "./table-kernel.js";

export const ROWS_A_PIECE = 2 ** 14;

/** Gives the table `piece` the hashes and counters of the rows from `first` up to `end`. */
export function putCounters(
  kernel: TableKernel,
  piece: number,
  table: FunctionTable,
  first: number,
  end: number,
): void {
  const starts = table.layout.counterStarts.slice(first, end);
  const counts = table.layout.counterCounts.subarray(first, end);
  const [low, high] = rebase(starts, counts, 1);
  kernel.fill(kernel.column(piece, COLUMN.hashes), table.layout.hashes.subarray(first, end));
  kernel.fill(kernel.column(piece, COLUMN.counterStarts), starts);
  kernel.fill(kernel.column(piece, COLUMN.counterCounts), counts);
  kernel.fill(kernel.column(piece, COLUMN.counters), table.counters.subarray(low, high));
}

export function putNames(kernel: TableKernel, piece: number, names: PackedNames, first: number, end: number): void {
  const spans = names.spans.slice(2 * first, 2 * end);
  const [low, high] = rebase(spans, spans.subarray(1), 2);
  kernel.fill(kernel.column(piece, COLUMN.nameSpans), spans);
  kernel.fill(kernel.column(piece, COLUMN.nameBytes), names.bytes.subarray(low, high));
}

/** Returns the bounds of some ranges, and makes their starts count from the lower. */
function rebase(starts: Uint32Array, lengths: Uint32Array, step: number): [low: number, high: number] {
  let low = starts[0];
  let high = low;
  for (let i = 0; i < starts.length; i += step) {
    if (starts[i] < low) low = starts[i];
    if (starts[i] + lengths[i] > high) high = starts[i] + lengths[i];
  }
  if (low > 0) for (let i = 0; i < starts.length; i += step) starts[i] -= low;
  return [low, high];
}
