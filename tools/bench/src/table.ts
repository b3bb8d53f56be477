import { availableParallelism, cpus, totalmem } from "node:os";
import type { Measurement } from "./measure.js";

export const SHORT_SECONDS = 2;
export const SHORT_RUNS = 9;
export const LONG_RUNS = 3;

/** One figure beside its target. */
export interface Row {
  readonly label: string;
  readonly ours: Measurement;
  readonly baseline?: Measurement;
  readonly result: string;
  /** Both are absent for a figure that only explains another. */
  readonly target?: string;
  readonly met?: boolean;
}

function describe(measurement: Measurement | undefined): string {
  return measurement ? `${measurement.seconds.toPrecision(3)} s, ${measurement.peakMiB.toFixed(0)} MiB` : "";
}

export function tableHeading(runs: number | undefined): string {
  const counts = runs ? "" : `, or of ${LONG_RUNS} for a command that takes ${SHORT_SECONDS} s or more`;
  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${process.platform} ${process.arch}`;
  return [
    `${machine}, Node ${process.versions.node}. Wall time and peak memory are medians of ${runs ?? SHORT_RUNS} interleaved runs${counts}.`,
    "",
    "| Suite | Case | profkit | Baseline | Result | Target | Verdict |",
    "|---|---|---|---|---|---|---|",
  ].join("\n");
}

/** One line for each case: the figures that share a measurement of ours stand together. */
export function tableLines(suite: string, rows: readonly Row[]): string[] {
  return [...new Set(rows.map(({ ours }) => ours))].map((ours) => {
    const figures = rows.filter((row) => row.ours === ours);
    const [{ label, baseline }] = figures;
    const results = figures.map((row) => {
      const other = row.baseline && row.baseline !== baseline ? /beside .*/.exec(row.label) : null;
      return other ? `${row.result} ${other[0]}` : row.result;
    });
    const targets = figures.flatMap(({ target }) => target ?? []);
    const verdicts = figures.flatMap(({ met }) => (met === undefined ? [] : met ? "met" : "**missed**"));
    const lists = [results, targets, verdicts].map((list) => list.join("; "));
    return `| ${[suite, label, describe(ours), describe(baseline), ...lists].join(" | ")} |`;
  });
}
