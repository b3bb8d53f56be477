import { FALSE_FOLDED, TRUE_FOLDED } from "../flags.js";
import type { Condition, Decision, Tally, TestVector } from "../model.js";
import { SINCE } from "../releases.js";
import type { DecisionRegions } from "./grouping.js";
import { numberPaths, type Path, pathsByNumber, pathsByValues } from "./paths.js";

/** A function's bitmap, and the release that brought its numbering. */
export interface Bitmap {
  readonly bits: Uint8Array;
  readonly numbering: 18 | 19;
}

/** Reads a decision's test vectors and finds its pairs. The result is `undefined` if its conditions form no decision. */
export function evaluateDecision(regions: DecisionRegions, bitmap: Bitmap, release: number): Decision | undefined {
  const { line, column, endLine, endColumn, target } = regions.decision;
  const graph = regions.conditions.toSorted((a, b) => a.condition - b.condition).map(({ next }) => next);
  const numbering = numberPaths(graph);
  if (!numbering) return undefined;
  const paths =
    bitmap.numbering === 18 ? pathsByValues(graph, bitmap.bits, target) : pathsByNumber(numbering, bitmap.bits, target);
  if (release >= SINCE.vectorsByResult && release < SINCE.vectorsByBit) paths.sort(comparePaths);
  const testVectors = paths.map((path): TestVector => {
    const valueById = new Map(path.map((step) => [step >> 1, (step & 1) === 1]));
    const values = regions.conditions.map(({ condition }) => valueById.get(condition));
    return { values, result: (path[path.length - 1] & 1) === 1 };
  });
  if (release >= SINCE.vectorsByResult) testVectors.sort((a, b) => Number(a.result) - Number(b.result));
  const pairs = findPairs(testVectors, graph.length, release);
  const conditions = regions.conditions.map(
    ({ line, column, flags }, index): Condition => ({
      line,
      column,
      folded: (flags & (TRUE_FOLDED | FALSE_FOLDED)) !== 0,
      pair: pairs.get(index),
    }),
  );
  return { line, column, endLine, endColumn, conditions, testVectors };
}

/** How many conditions are not constant, and how many of those have a pair. */
export function tallyConditions(decisions: readonly Decision[]): Tally {
  const conditions = decisions.flatMap((decision) => decision.conditions).filter(({ folded }) => !folded);
  return { covered: conditions.filter(({ pair }) => pair).length, total: conditions.length };
}

function comparePaths(a: Path, b: Path): number {
  const at = a.findIndex((step, index) => step !== b[index]);
  return at < 0 ? 0 : a[at] - b[at];
}

/** For each condition, the first two vectors with different results that differ in it alone. */
function findPairs(vectors: readonly TestVector[], count: number, release: number): Map<number, [number, number]> {
  const pairs = new Map<number, [number, number]>();
  const isByLater = release >= SINCE.vectorsByResult;
  for (let one = 0; one < vectors.length && pairs.size < count; one++) {
    for (let other = isByLater ? 0 : one; other < (isByLater ? one : vectors.length); other++) {
      if (vectors[one].result === vectors[other].result) continue;
      const condition = onlyDifference(vectors[one], vectors[other]);
      if (condition >= 0 && !pairs.has(condition)) pairs.set(condition, [Math.min(one, other), Math.max(one, other)]);
    }
  }
  return pairs;
}

/** The one condition that both vectors evaluated, to different values; or -1. */
function onlyDifference({ values: a }: TestVector, { values: b }: TestVector): number {
  let found = -1;
  for (let index = 0; index < a.length; index++) {
    if (a[index] === b[index] || a[index] === undefined || b[index] === undefined) continue;
    if (found >= 0) return -1;
    found = index;
  }
  return found;
}
