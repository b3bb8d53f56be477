import { halvesOf } from "@profkit/primitives";
import { isPseudoCount } from "../counts.js";
import type { FunctionTable } from "../function-table.js";
import type { InstrProfile } from "../profile.js";
import { ROWS_A_PIECE } from "../row-range.js";
import { withKernel } from "../table-kernel.js";
import { joinEqualRecords, recordsOfRun } from "../transform.js";
import { hasPseudoCounts } from "../version-choice.js";

/** Which records of a profile are compared. */
export interface CompareOptions {
  /** Takes the context-sensitive records of an IR profile in place of its plain ones. */
  readonly contextSensitive?: boolean;
}

/** Numbers for the rows of two tables, equal where their keys are. They rise from 0 as the keys first occur. */
export interface Numbering {
  readonly first: Uint32Array;
  readonly second: Uint32Array;
  readonly count: number;
}

/** Two tables with one row for each name and hash, so that a function's number is its row in the first, if it has one. */
export interface TablePair {
  readonly tables: readonly [FunctionTable, FunctionTable];
  readonly names: Numbering;
  readonly functions: Numbering;
}

/** Pairs the records of one run, plain or context-sensitive. A mark of hot or warm is no count, so it reads as zeros. */
export function pairTables(first: InstrProfile, second: InstrProfile, options: CompareOptions): TablePair {
  const tables = [comparableTable(first, options), comparableTable(second, options)] as const;
  const functions = numberRows(tables, true);
  if (!hasRepeats(functions.first, functions.count) && !hasRepeats(functions.second, functions.count)) {
    return { tables, functions, names: numberRows(tables, false) };
  }
  // A raw file repeats a function that the executable and a shared library both have.
  return pairTables(joinEqualRecords(first, {}), joinEqualRecords(second, {}), options);
}

export function sumOfRow({ layout, counters }: FunctionTable, row: number): bigint {
  let sum = 0n;
  for (let i = layout.counterStarts[row], end = i + layout.counterCounts[row]; i < end; i++) sum += counters[i];
  return sum;
}

/** The nearest `number` to a count, for working out a share. */
export function approximate(halves: Uint32Array, index: number): number {
  return halves[2 * index + 1] * 2 ** 32 + halves[2 * index];
}

function comparableTable(profile: InstrProfile, { contextSensitive }: CompareOptions): FunctionTable {
  const run = recordsOfRun(profile, contextSensitive ? "context-sensitive" : "plain");
  return hasPseudoCounts(run) ? withoutMarks(run.functions) : run.functions;
}

function withoutMarks(table: FunctionTable): FunctionTable {
  const { counterStarts, counterCounts } = table.layout;
  const counters = table.counters.slice();
  const halves = halvesOf(table.counters);
  counterStarts.forEach((start, row) => {
    if (isPseudoCount(halves, start)) counters.fill(0n, start, start + counterCounts[row]);
  });
  return { ...table, counters };
}

function numberRows(tables: TablePair["tables"], byHashToo: boolean): Numbering {
  return withKernel((kernel, arena) => {
    const { exports } = kernel;
    const index = exports.newNumbering(arena, tables[0].layout.length);
    const [firsts, seconds, numbers] = [0, 0, 0].map(() => exports.newVector(arena));
    let count = 0;
    const [first, second] = tables.map(({ layout: { length, nameHashes, hashes } }) => {
      const column = new Uint32Array(length);
      for (let row = 0; row < length; row += ROWS_A_PIECE) {
        const end = Math.min(row + ROWS_A_PIECE, length);
        kernel.fill(firsts, nameHashes.subarray(row, end));
        if (byHashToo) kernel.fill(seconds, hashes.subarray(row, end));
        count = exports.numberKeys(index, firsts, seconds, numbers);
        column.set(kernel.view(Uint32Array, numbers), row);
      }
      return column;
    });
    return { first, second, count };
  });
}

function hasRepeats(numbers: Uint32Array, count: number): boolean {
  const seen = new Uint8Array(count);
  for (let row = 0; row < numbers.length; row++) {
    if (seen[numbers[row]]++ > 0) return true;
  }
  return false;
}
