import {
  type FunctionTable,
  functionAt,
  type InstrProfile,
  listFunctions,
  type ValueSite,
} from "@profkit/instrprof-format";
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

/** The functions in some rows, in full. `nameOf` names a call target or a vtable. */
export function functionPieces(
  profile: InstrProfile,
  rows: Uint32Array,
  nameOf: NameOf,
  options: CounterShowOptions,
): Iterable<Uint8Array> {
  const wanted = SITE_KINDS.filter(({ option }) => options[option]);
  const details = (row: number): [string, string] => {
    const record = functionAt(profile.functions, row);
    const kinds = wanted.filter(({ sites }) => sites !== "memorySizeSites" || record[sites].length > 0);
    const results = kinds.flatMap(({ results, sites }) => [
      `    ${results}:`,
      ...siteLines(record[sites], sites === "memorySizeSites" ? (size) => `${size}`.padStart(4) : nameOf),
    ]);
    const counts = kinds.map(({ count, sites }) => `    ${count}: ${record[sites].length}\n`);
    return [counts.join(""), results.map((line) => `${line}\n`).join("")];
  };
  return listFunctions(profile, rows, {
    counts: options.counts,
    describeName: printable,
    details: wanted.length > 0 ? details : undefined,
  });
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

export function* siteStatisticsLines(
  table: FunctionTable,
  shown: Uint32Array,
  options: CounterShowOptions,
): Generator<string> {
  for (const kind of SITE_KINDS.filter(({ option }) => options[option])) {
    const sizes = [...shown].flatMap((row) => functionAt(table, row)[kind.sites].map((site) => site.length));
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
