import { sumSummaries, type Tally } from "@profkit/coverage";
import { OptionError } from "../../job/job.js";
import type { CoverageReport } from "./report.js";

/** What a gate can be about. `changed` is the changed lines. */
export type GatedMeasure = "lines" | "functions" | "regions" | "branches" | "mcdc" | "changed";

/** A gate that a report does not pass. */
export interface FailedGate extends Tally {
  readonly measure: GatedMeasure;
  readonly minimum: number;
}

// Percentages are compared as whole numbers of this many parts.
const PARTS = 1e6;

/**
 * Checks a report against least percentages, without rounding. Having nothing to measure fails a gate, but for changed
 * lines: a change need not touch code.
 */
export function failedGates(
  { coverage, files, changes }: CoverageReport,
  minimums: { readonly [Measure in GatedMeasure]?: number },
): FailedGate[] {
  const gates = (Object.entries(minimums) as [GatedMeasure, number | undefined][]).filter(([, minimum]) => minimum);
  if (gates.length === 0) return [];
  const tallies = { ...sumSummaries(files.map((file) => coverage.summaryOf(file))), changed: changes?.lines };
  return gates.flatMap(([measure, minimum = 0]) => {
    const tally = tallies[measure];
    if (!tally) throw new OptionError(measure, "needs a report with changes");
    const { covered, total } = tally;
    const passes = total === 0 ? measure === "changed" : covered * 100 * PARTS >= Math.round(minimum * PARTS) * total;
    return passes ? [] : [{ measure, minimum, covered, total }];
  });
}
