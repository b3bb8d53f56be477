// Totals over a table's counters.
import { Table } from "./table";
import { Vector } from "./vector";

/** src/summary.ts reads these as five words. */
@unmanaged
class Summary {
  functionCount: u64;
  counterCount: u64;
  maxFunctionCount: u64;
  maxInternalCount: u64;
  totalCount: u64;
}

/**
 * Adds the rows whose hash, ANDed with `mask`, is `wanted`.
 * `counts` gets those that are not 0, unless it is null. Without `hasPseudoCounts`, 2^64 - 1 is no count in any place.
 */
export function summarizeRows(
  words: Vector,
  table: Table,
  mask: u64,
  wanted: u64,
  hasPseudoCounts: bool,
  counts: Vector,
): void {
  for (let row: usize = 0; row < table.length; row++) {
    const counters = table.countersAt(row);
    if ((table.hashes.get64(row) & mask) !== wanted) continue;
    if (hasPseudoCounts && load<u64>(counters) >= u64.MAX_VALUE - 1) continue;
    summarizeRow(changetype<Summary>(words.data), counters, table.counterCounts.get32(row), hasPseudoCounts, counts);
  }
}

function summarizeRow(summary: Summary, counters: usize, length: usize, hasPseudoCounts: bool, counts: Vector): void {
  summary.functionCount++;
  summary.counterCount += length;
  for (let i: usize = 0; i < length; i++) {
    const count = load<u64>(counters + 8 * i);
    if (count === 0) continue;
    if (count === u64.MAX_VALUE && !hasPseudoCounts) {
      summary.counterCount--;
      continue;
    }
    if (i === 0) summary.maxFunctionCount = max(summary.maxFunctionCount, count);
    else summary.maxInternalCount = max(summary.maxInternalCount, count);
    summary.totalCount += min(count, u64.MAX_VALUE - summary.totalCount);
    if (changetype<usize>(counts) !== 0) counts.push64(count);
  }
}
