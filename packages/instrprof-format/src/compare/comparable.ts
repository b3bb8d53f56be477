import { halvesOf } from "@profkit/primitives";
import { isPseudoCount } from "../counts.js";
import type { FunctionTable } from "../function-table.js";
import type { InstrProfile } from "../profile.js";
import { joinEqualRecords, recordsOfRun } from "../transform.js";
import { hasPseudoCounts } from "../version-choice.js";
import { type NameNumbers, numberNames, partnerRows } from "./matching.js";

/** Which records of a profile are compared. */
export interface CompareOptions {
  /** Takes the context-sensitive records of an IR profile in place of its plain ones. */
  readonly contextSensitive?: boolean;
}

/** Two tables with one row for each name and hash. */
export interface TablePair {
  readonly tables: readonly [FunctionTable, FunctionTable];
  readonly names: NameNumbers;
  /** For each row of the second table, its function's row in the first, or a number beyond those rows. */
  readonly partners: Uint32Array;
}

/** Pairs the records of one run, plain or context-sensitive. A mark of hot or warm is no count, so it reads as zeros. */
export function pairTables(first: InstrProfile, second: InstrProfile, options: CompareOptions): TablePair {
  const tables = [comparableTable(first, options), comparableTable(second, options)] as const;
  const names = numberNames(tables[0].layout, tables[1].layout);
  const partners = partnerRows(tables[0].layout, tables[1].layout, names);
  if (partners) return { tables, names, partners };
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
