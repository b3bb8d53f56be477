import type { FunctionTable } from "./function-table.js";
import { withKernel } from "./table-kernel.js";

/** A table's rows by name, as bytes, and then by hash: the order in which both formats are written. */
export function sortedRows(table: FunctionTable): Uint32Array {
  return withKernel((kernel, arena) =>
    kernel.view(Uint32Array, kernel.exports.sortedRows(arena, kernel.putTable(arena, table))).slice(),
  );
}
