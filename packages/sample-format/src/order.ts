import { compareBytes, compareU64, encodeText } from "@profkit/primitives";
import {
  type CallTarget,
  type ContextFrame,
  type FunctionSamples,
  type SampleLocation,
  type SampleProfile,
  sharedDepth,
} from "./model.js";

export type Comparison<T> = (a: T, b: T) => number;

/** The order of names in the model. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

export function compareLocations(a: SampleLocation, b: SampleLocation): number {
  return a.line - b.line || a.discriminator - b.discriminator;
}

export function compareCallSites(a: ContextFrame, b: ContextFrame): number {
  return compareLocations(a, b) || compareText(a.name, b.name);
}

export function compareTargets(a: CallTarget, b: CallTarget): number {
  return compareText(a.name, b.name);
}

/** Sorts rows, and adds each that repeats to the first of its kind. */
export function withRepeatsAdded<Row>(
  rows: readonly Row[],
  compare: Comparison<Row>,
  add: (sum: Row, row: Row) => void,
): Row[] {
  const distinct: Row[] = [];
  for (const row of rows.toSorted(compare)) {
    const last = distinct.at(-1);
    if (last && compare(last, row) === 0) add(last, row);
    else distinct.push(row);
  }
  return distinct;
}

// Without surrogates, the order of UTF-16 is that of UTF-8.
const SURROGATE = /[\ud800-\udfff]/;

/** LLVM's order of names. */
function compareAsBytes(a: string, b: string): number {
  if (a === b) return 0;
  return SURROGATE.test(a) || SURROGATE.test(b) ? compareBytes(encodeText(a), encodeText(b)) : compareText(a, b);
}

/** LLVM orders hashed names as numbers. */
function nameOrder(md5Names: boolean): Comparison<string> {
  return md5Names ? (a, b): number => a.length - b.length || compareText(a, b) : compareAsBytes;
}

/** Sorts names in place, in LLVM's order. */
export function sortNames(names: string[]): string[] {
  return names.some((name) => SURROGATE.test(name)) ? names.sort(compareAsBytes) : names.sort();
}

/** Inlinees or vtables in the order of LLVM's files. */
export function inFileOrder<Row extends ContextFrame>(rows: readonly Row[], md5Names: boolean): readonly Row[] {
  if (rows.length < 2) return rows;
  const compareNames = nameOrder(md5Names);
  return rows.toSorted((a, b) => compareLocations(a, b) || compareNames(a.name, b.name));
}

/** Groups sorted inlinees or vtables by their location. */
export function runsByLocation<Row extends SampleLocation>(rows: readonly Row[]): Row[][] {
  const runs: Row[][] = [];
  for (const row of rows) {
    const last = runs.at(-1);
    if (last && compareLocations(last[0], row) === 0) last.push(row);
    else runs.push([row]);
  }
  return runs;
}

/** Frame by frame from the outermost, so that a context comes just before those that it calls. */
function contextOrder(md5Names: boolean): Comparison<FunctionSamples> {
  const compareNames = nameOrder(md5Names);
  return (a, b): number => {
    const depth = sharedDepth(a.callers, b.callers);
    const first = depth < a.callers.length ? a.callers[depth] : undefined;
    const second = depth < b.callers.length ? b.callers[depth] : undefined;
    const byName = compareNames((first ?? a).name, (second ?? b).name);
    return byName || (first && second ? compareLocations(first, second) : a.callers.length - b.callers.length);
  };
}

/** A profile's entries in the order that LLVM prints them: by falling total, then by name. */
export function hottestFirst({ functions, md5Names }: SampleProfile): FunctionSamples[] {
  const compareContexts = contextOrder(md5Names);
  return functions.toSorted((a, b) => compareU64(b.total, a.total) || compareContexts(a, b));
}

/** Call targets in the order that LLVM prints them: by falling count, then by name. */
export function hottestTargetsFirst(targets: readonly CallTarget[], md5Names = false): readonly CallTarget[] {
  if (targets.length < 2) return targets;
  const compareNames = nameOrder(md5Names);
  return targets.toSorted((a, b) => compareU64(b.count, a.count) || compareNames(a.name, b.name));
}
