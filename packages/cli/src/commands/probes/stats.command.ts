import { demangle } from "@profkit/binary/demangle";
import type { FunctionSizes, ProbeStatistics } from "@profkit/pseudo-probe";
import type { Command } from "commander";
import { examples, formatOption, integer } from "../../arguments/values.js";
import { printJson, printLines } from "../../io/output.js";
import { type ProbeBinaryOptions, probeCommand, withProbes } from "../../probes/open.js";
import { counted, formatBytes, formatCount, formatShare, tableLines } from "../../terminal/text.js";

interface StatsOptions extends ProbeBinaryOptions {
  readonly limit: number;
  readonly format: "text" | "json";
}

interface Ranking {
  readonly key: string;
  readonly title: string;
  readonly bytes: keyof FunctionSizes;
  readonly total: "probeBytes" | "descriptorBytes";
  readonly count?: { readonly title: string; readonly column: keyof FunctionSizes };
}

const RANKINGS: readonly Ranking[] = [
  {
    key: "largestFunctions",
    title: "Functions in .pseudo_probe, with their inlinees",
    bytes: "topLevelBytes",
    total: "probeBytes",
    count: { title: "Probes", column: "topLevelProbes" },
  },
  {
    key: "largestInlinees",
    title: "Inlinees in .pseudo_probe, over all their copies",
    bytes: "inlinedBytes",
    total: "probeBytes",
    count: { title: "Copies", column: "inlinedCopies" },
  },
  {
    key: "largestDescriptors",
    title: "Functions in .pseudo_probe_desc, with their repeats",
    bytes: "descriptorBytes",
    total: "descriptorBytes",
  },
];

export const command: Command = probeCommand()
  .option("-n, --limit <count>", "how many functions each table lists; 0 lists all", integer(), 10)
  .addOption(formatOption("text", "json"))
  .addHelpText("after", examples("profkit probes stats app", "profkit probes stats app --limit 0 --format=json"))
  .action(printStatistics);

function printStatistics(path: string, options: StatsOptions): void {
  const statistics = withProbes(path, options, (reader) => reader.statistics());
  const { limit } = options;
  if (options.format === "text") {
    printLines([
      ...summaryLines(statistics),
      ...RANKINGS.flatMap((ranking) => rankingLines(statistics, ranking, limit)),
    ]);
    return;
  }
  const { functions, sizes, inlinedHosts: _, ...summary } = statistics;
  const rankings = RANKINGS.map(({ key, bytes, count }) => [
    key,
    largest(sizes[bytes], limit).map((row) => ({
      function: functions.name(row),
      guid: functions.guid[row],
      bytes: sizes[bytes][row],
      ...(count && { [count.title.toLowerCase()]: sizes[count.column][row] }),
    })),
  ]);
  printJson({ ...summary, ...Object.fromEntries(rankings) });
}

function largest(bytes: Float64Array, limit: number): number[] {
  const least = limit === 0 ? 1 : Math.max(1, bytes.toSorted().at(-limit) ?? 1);
  const rows = [...bytes.keys()].filter((row) => bytes[row] >= least).sort((a, b) => bytes[b] - bytes[a]);
  return limit === 0 ? rows : rows.slice(0, limit);
}

function summaryLines(statistics: ProbeStatistics): string[] {
  const { probes, probesByType, probesByDepth, records, topLevelRecords } = statistics;
  const meanDepth = probesByDepth.reduce((sum, count, depth) => sum + count * depth, 0) / (probes || 1);
  return [
    `.pseudo_probe       ${formatBytes(statistics.probeBytes)}`,
    `.pseudo_probe_desc  ${formatBytes(statistics.descriptorBytes)}, of which ${formatBytes(statistics.repeatedDescriptorBytes)} are repeats`,
    `Probes              ${formatCount(probes)}: ${counted(probesByType.Block, "block")}, ${counted(probesByType.DirectCall, "direct call")}, ${counted(probesByType.IndirectCall, "indirect call")}`,
    `Records             ${formatCount(records)}: ${formatCount(topLevelRecords)} top-level, ${formatCount(records - topLevelRecords)} inlined`,
    `Sentinels           ${formatCount(statistics.sentinels)}`,
    `Descriptors         ${counted(statistics.descriptors, "function")} in ${counted(statistics.descriptorEntries, "entry", "entries")}`,
    `Inline depth        ${meanDepth.toFixed(1)} on average, ${probesByDepth.length - 1} at most`,
  ];
}

function rankingLines(statistics: ProbeStatistics, { title, bytes, total, count }: Ranking, limit: number): string[] {
  const { functions, sizes } = statistics;
  const rows = largest(sizes[bytes], limit).map((row) => [
    formatBytes(sizes[bytes][row]),
    formatShare(sizes[bytes][row] / statistics[total]),
    ...(count ? [formatCount(sizes[count.column][row])] : []),
    demangle(functions.name(row)),
  ]);
  const numbers = ["Size", "Share", ...(count ? [count.title] : [])];
  const columns = [...numbers.map((name) => ({ title: name, align: "right" as const })), { title: "Function" }];
  return rows.length === 0 ? [] : ["", title, ...tableLines(columns, rows)];
}
