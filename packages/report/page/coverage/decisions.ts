import type { Decision, TestVector } from "@profkit/coverage";
import { groupBy } from "../collections.js";
import type { ViewRef } from "./file-data.js";

/** The decisions of some views, each with the test vectors of all its instantiations. */
export function decisionsOf(refs: readonly ViewRef[]): Decision[] {
  const all = refs.flatMap(({ views, index }) => views.decisions.get(index) ?? []);
  const placeOf = (one: Decision): string =>
    [one.line, one.column, one.endLine, one.endColumn, one.conditions.length].join();
  return Array.from(groupBy(all, placeOf).values(), sum);
}

/** A condition is covered if one instantiation covers it: a pair never joins the vectors of two. */
function sum(copies: readonly Decision[]): Decision {
  const keyOf = (vector: TestVector): string => JSON.stringify(vector);
  const vectors = new Map(copies.flatMap(({ testVectors }) => testVectors.map((vector) => [keyOf(vector), vector])));
  const rows = new Map([...vectors.keys()].map((key, row) => [key, row]));
  const conditions = copies[0].conditions.map((condition, at) => {
    const covering = copies.find(({ conditions }) => conditions[at].pair);
    const pair = covering?.conditions[at].pair?.map((vector) => rows.get(keyOf(covering.testVectors[vector])) ?? 0);
    const folded = copies.every(({ conditions }) => conditions[at].folded);
    return { ...condition, folded, pair: pair && ([pair[0], pair[1]] as const) };
  });
  return { ...copies[0], conditions, testVectors: [...vectors.values()] };
}

/** How many conditions were shown to decide the outcome alone. */
export function tallyOfDecision({ conditions }: Decision): { covered: number; total: number } {
  const counted = conditions.filter(({ folded }) => !folded);
  return { covered: counted.filter(({ pair }) => pair).length, total: counted.length };
}
