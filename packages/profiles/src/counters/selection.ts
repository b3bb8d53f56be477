import { type FunctionRecord, functionsOf, type InstrProfile, pseudoCountOf } from "@profkit/instrprof-format";
import { compareU64 } from "@profkit/primitives";
import type { CounterShowOptions } from "./show-options.js";

export interface MeasuredFunction {
  readonly record: FunctionRecord;
  readonly maxCount: bigint;
}

/** How the options of `show` divide a profile's functions. Each list keeps the file's order, but for `hottest`. */
export interface Selection {
  /** The functions to print in full. */
  readonly shown: readonly FunctionRecord[];
  readonly belowCutoff: readonly MeasuredFunction[];
  /** Those at or above the cutoff, by falling count. */
  readonly hottest: readonly MeasuredFunction[];
  readonly covered: readonly FunctionRecord[];
}

export function selectFunctions(
  profile: InstrProfile,
  { valueCutoff = 0n, listBelowCutoff }: CounterShowOptions,
  isNamed: (record: FunctionRecord) => boolean,
): Selection {
  const all = Array.from(functionsOf(profile), (record) => ({
    record,
    maxCount: record.counters.reduce((most, count) => (count > most ? count : most)),
  }));
  const isMark = ({ record }: MeasuredFunction): boolean => pseudoCountOf(record.counters) !== undefined;
  const passes = ({ maxCount }: MeasuredFunction): boolean => maxCount >= valueCutoff && !listBelowCutoff;
  const records = (functions: MeasuredFunction[]): FunctionRecord[] => functions.map(({ record }) => record);
  return {
    shown: records(all.filter((measured) => isNamed(measured.record) && (isMark(measured) || passes(measured)))),
    belowCutoff: all.filter(({ maxCount }) => maxCount < valueCutoff),
    hottest: all
      .filter((measured) => passes(measured) && !isMark(measured))
      .sort((a, b) => compareU64(b.maxCount, a.maxCount)),
    covered: records(all.filter(({ maxCount }) => maxCount > 0n)),
  };
}
