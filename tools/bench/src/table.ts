import { availableParallelism, cpus, totalmem } from "node:os";
import type { Measurement } from "./measure.js";

/** One figure beside its target. */
export interface Row {
  readonly label: string;
  readonly ours: Measurement;
  readonly baseline?: Measurement;
  readonly result: string;
  readonly target: string;
  readonly met: boolean;
}

function describe(measurement: Measurement | undefined): string {
  return measurement ? `${measurement.seconds.toPrecision(3)} s, ${measurement.peakMiB.toFixed(0)} MiB` : "";
}

export function tableHeading(runs: number): string {
  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${process.platform} ${process.arch}`;
  return [
    `${machine}, Node ${process.versions.node}. Wall time and peak memory are medians of ${runs} interleaved runs.`,
    "",
    "| Suite | Case | profkit | Baseline | Result | Target | Verdict |",
    "|---|---|---|---|---|---|---|",
  ].join("\n");
}

export function tableRow(suite: string, { label, ours, baseline, result, target, met }: Row): string {
  return `| ${[suite, label, describe(ours), describe(baseline), result, target, met ? "met" : "**missed**"].join(" | ")} |`;
}
