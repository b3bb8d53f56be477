import type { MergeReport } from "@profkit/profiles/node";
import { counted, formatCount, markdownCode, markdownTable } from "@profkit/profiles/text";

const BAD_INPUTS_LISTED = 10;

/** A merge's gates and inputs, for a pull request. */
export function* reportMarkdown(report: MergeReport): Generator<string> {
  const { error, counts, runs, skippedRuns, shards = [], inputs } = report;
  yield `### Profile merge ${error === undefined ? "passed" : "failed"}`;
  if (error !== undefined) yield* ["", markdownCode(error)];
  yield* [
    "",
    `${counted(runs, "run")} merged from ${counted(counts.merged, "input")}; ${formatCount(skippedRuns)} skipped.`,
  ];
  if (shards.length > 0) {
    const figures = ["Runs", "Skipped"].map((title) => ({ title, align: "right" as const }));
    const rows = shards.map((shard) => [
      markdownCode(shard.name),
      formatCount(shard.runs),
      formatCount(shard.skippedRuns),
      shard.error !== undefined ? "failed" : shard.profile === undefined ? "no profile" : "merged",
    ]);
    yield* ["", ...markdownTable([{ title: "Shard" }, ...figures, { title: "State" }], rows)];
  }
  const faults = inputs.flatMap(({ message }) => message ?? []);
  if (faults.length > 0) yield* ["", ...faults.slice(0, BAD_INPUTS_LISTED).map((fault) => `- ${markdownCode(fault)}`)];
  if (faults.length > BAD_INPUTS_LISTED) yield `- and ${formatCount(faults.length - BAD_INPUTS_LISTED)} more`;
}
