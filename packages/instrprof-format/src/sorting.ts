import { compareBytes, compareU64 } from "@profkit/primitives";
import type { FunctionLayout } from "./function-table.js";

/** A table's rows by name, as bytes, and then by hash: the order in which both formats are written. */
export function sortedRows({ names, hashes }: FunctionLayout): number[] {
  return Array.from(names.keys()).sort((a, b) => compareBytes(names[a], names[b]) || compareU64(hashes[a], hashes[b]));
}
