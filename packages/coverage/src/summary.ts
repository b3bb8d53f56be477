import type { Summary, Tally } from "./model.js";

/** The parts of a {@link Summary}. */
export type Measure = keyof Summary;

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = { covered: 0, total: 0 };
  for (const { covered, total } of tallies) {
    sum.covered += covered;
    sum.total += total;
  }
  return sum;
}

/** Adds up the figures of several files or functions. */
export function sumSummaries(summaries: readonly Summary[]): Summary {
  const sum = (measure: Measure): Tally => sumTallies(summaries.map((summary) => summary[measure]));
  return {
    lines: sum("lines"),
    functions: sum("functions"),
    instantiations: sum("instantiations"),
    regions: sum("regions"),
    branches: sum("branches"),
    mcdc: sum("mcdc"),
  };
}

/** From 0 to 100, and 0 if there is nothing to cover. */
export function percentOf({ covered, total }: Tally): number {
  return total === 0 ? 0 : (covered / total) * 100;
}

/** Two decimals, with a tie going to the even digit as in C's `printf`. */
export function twoDecimals(value: number): string {
  const isTie = (value * 8) % 2 === 1;
  return (isTie && Math.floor(value * 100) % 2 === 0 ? value - 0.001 : value).toFixed(2);
}
