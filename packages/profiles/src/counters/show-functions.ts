import { type FunctionRecord, pseudoCountOf, type ValueSite } from "@profkit/instrprof-format";
import { fixed } from "../text/figures.js";
import { printable } from "../text/printable.js";
import type { CounterShowOptions } from "./show-options.js";

type NameOf = (hash: bigint) => string;

const SITE_KINDS = [
  {
    option: "icTargets",
    sites: "callSites",
    count: "Indirect Call Site Count",
    results: "Indirect Target Results",
    statistics: "indirect call sites",
  },
  {
    option: "showVtables",
    sites: "vtableSites",
    count: "Number of instrumented vtables",
    results: "VTable Results",
    statistics: "vtable",
  },
  {
    option: "memopSizes",
    sites: "memorySizeSites",
    count: "Number of Memory Intrinsics Calls",
    results: "Memory Intrinsic Size Results",
    statistics: "memory intrinsic calls sizes",
  },
] as const;

export function* functionLines(
  record: FunctionRecord,
  isIr: boolean,
  nameOf: NameOf,
  options: CounterShowOptions,
): Generator<string> {
  const { counters } = record;
  const mark = pseudoCountOf(counters);
  yield `  ${printable(record.name)}:`;
  yield `    Hash: 0x${record.hash.toString(16).padStart(16, "0")}`;
  yield `    Counters: ${counters.length}${mark ? `    <Pseudo${mark === "hot" ? "Hot" : "Warm"}>` : ""}`;
  if (mark) return;
  if (!isIr) yield `    Function count: ${counters[0]}`;
  const kinds = SITE_KINDS.filter(
    ({ option, sites }) => options[option] && (sites !== "memorySizeSites" || record[sites].length > 0),
  );
  for (const { count, sites } of kinds) yield `    ${count}: ${record[sites].length}`;
  if (options.counts) yield `    Block counts: [${counters.subarray(isIr ? 0 : 1).join(", ")}]`;
  for (const { results, sites } of kinds) {
    yield `    ${results}:`;
    yield* siteLines(record[sites], sites === "memorySizeSites" ? (size) => `${size}`.padStart(4) : nameOf);
  }
}

function* siteLines(sites: readonly ValueSite[], describe: NameOf): Generator<string> {
  for (const [index, site] of sites.entries()) {
    const total = Number(site.reduce((sum, { count }) => sum + count, 0n)) || 1;
    for (const { value, count } of site) {
      const share = fixed((Number(count) * 100) / total, 2);
      yield `\t[ ${`${index}`.padStart(2)}, ${describe(value)}, ${`${count}`.padStart(10)} ] (${share}%)`;
    }
  }
}

export function* siteStatisticsLines(shown: readonly FunctionRecord[], options: CounterShowOptions): Generator<string> {
  for (const kind of SITE_KINDS.filter(({ option }) => options[option])) {
    const sizes = shown.flatMap((record) => record[kind.sites].map((site) => site.length));
    const sitesOfSize = new Map<number, number>();
    for (const size of sizes.filter(Boolean)) sitesOfSize.set(size, (sitesOfSize.get(size) ?? 0) + 1);
    yield `Statistics for ${kind.statistics} profile:`;
    yield `  Total number of sites: ${sizes.length}`;
    yield `  Total number of sites with values: ${sizes.filter(Boolean).length}`;
    yield `  Total number of profiled values: ${sizes.reduce((sum, size) => sum + size, 0)}`;
    yield "  Value sites histogram:\n\tNumTargets, SiteCount";
    for (const [size, sites] of [...sitesOfSize].sort(([a], [b]) => a - b)) yield `\t${size}, ${sites}`;
  }
}
