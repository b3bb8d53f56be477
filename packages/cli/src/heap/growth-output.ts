import { compareU64 } from "@profkit/primitives";
import {
  type AllocationSite,
  frameName,
  type HeapGrowth,
  type HeapTotals,
  type SitePair,
  sitePlace,
} from "@profkit/profiles/heap";
import { lazily, markdownCode, markdownTable } from "@profkit/profiles/text";
import { type Column, counted, formatBytes, formatCount, formatShare, tableLines } from "../terminal/text.js";
import { siteName } from "./top-output.js";

/** What is printed of a comparison of heaps. */
export interface GrowthView {
  readonly growth: HeapGrowth;
  readonly similarity: number;
  readonly by: "bytes" | "count";
  readonly limit: number;
}

type Status = keyof typeof HEADINGS | "unchanged";

const HEADINGS = { grew: "Grew", new: "New", shrank: "Shrank", vanished: "Vanished", verdict: "Changed verdict" };
const COLUMNS: readonly Column[] = [
  ...["Growth", "Old", "New", "Allocations"].map((title) => ({ title, align: "right" as const })),
  ...["Verdict", "Place", "Function"].map((title) => ({ title })),
];

export function* growthLines(view: GrowthView): Generator<string> {
  yield `Similarity: ${formatShare(view.similarity)}`;
  yield* totalLines(view);
  for (const { heading, rows, more } of sections(view)) yield* ["", heading, ...tableLines(COLUMNS, rows), ...more];
}

/** For a pull request. `verdicts` say how each gate went. */
export function* growthMarkdown(view: GrowthView, verdicts: readonly string[]): Generator<string> {
  yield* ["### Heap growth", ""];
  for (const verdict of verdicts) yield* [verdict, ""];
  for (const line of totalLines(view)) yield `- ${line.replace("->", "→")}`;
  for (const { heading, rows, more } of sections(view)) {
    const marked = rows.map((cells) => [...cells.slice(0, -2), ...cells.slice(-2).map(markdownCode)]);
    yield* ["", `**${heading}**`, "", ...markdownTable(COLUMNS, marked)];
    for (const line of more) yield* ["", line];
  }
}

export function growthJson({ older, newer, sites }: HeapGrowth, by: GrowthView["by"]): object {
  const totalsOf = ({ bytes, allocations, coldBytes }: HeapTotals): object => ({ bytes, allocations, coldBytes });
  const sideOf = (site: AllocationSite | undefined): object | null =>
    site
      ? {
          ...totalsOf(site.totals),
          verdict: site.verdict,
          place: sitePlace(site),
          functions: site.frames.map(frameName),
        }
      : null;
  const changed = sites.filter((pair) => statusOf(pair, by) !== "unchanged");
  return {
    old: totalsOf(older),
    new: totalsOf(newer),
    bytes: newer.bytes - older.bytes,
    allocations: newer.allocations - older.allocations,
    sites: lazily(changed, (pair) => ({
      status: statusOf(pair, by),
      bytes: pair.bytesGrowth,
      allocations: pair.allocationsGrowth,
      old: sideOf(pair.older),
      new: sideOf(pair.newer),
    })),
  };
}

/** The growth in what is compared or, if there is none, in the other measure. */
function growthOf({ bytesGrowth, allocationsGrowth }: SitePair, by: GrowthView["by"]): bigint {
  return by === "count" ? allocationsGrowth || bytesGrowth : bytesGrowth || allocationsGrowth;
}

function hasNewVerdict({ older, newer }: SitePair): boolean {
  return older !== undefined && newer !== undefined && older.verdict !== newer.verdict;
}

function statusOf(pair: SitePair, by: GrowthView["by"]): Status {
  if (!pair.older || !pair.newer) return pair.newer ? "new" : "vanished";
  if (growthOf(pair, by) !== 0n) return growthOf(pair, by) > 0n ? "grew" : "shrank";
  return hasNewVerdict(pair) ? "verdict" : "unchanged";
}

function* totalLines({ growth: { older, newer, sites }, by }: GrowthView): Generator<string> {
  for (const [total, format] of [
    ["bytes", formatBytes],
    ["allocations", formatCount],
  ] as const) {
    const growth = newer[total] - older[total];
    const share =
      older[total] > 0n && growth !== 0n
        ? `, ${signed(growth, (size) => formatShare(Number(size) / Number(older[total])))}`
        : "";
    yield `Total ${total}: ${format(older[total])} -> ${format(newer[total])} (${growth === 0n ? "no change" : signed(growth, format)}${share})`;
  }
  yield `Unchanged: ${counted(sites.filter((pair) => statusOf(pair, by) === "unchanged").length, "site")}`;
}

/** A site whose verdict changed is listed for that too, whether or not it grew. */
function* sections({
  growth,
  by,
  limit,
}: GrowthView): Generator<{ heading: string; rows: string[][]; more: string[] }> {
  const size = (pair: SitePair): bigint => magnitude(by === "count" ? pair.allocationsGrowth : pair.bytesGrowth);
  for (const [status, title] of Object.entries(HEADINGS)) {
    const pairs = growth.sites.filter((pair) =>
      status === "verdict" ? hasNewVerdict(pair) : statusOf(pair, by) === status,
    );
    if (pairs.length === 0) continue;
    const sum = (key: "bytesGrowth" | "allocationsGrowth"): bigint =>
      pairs.reduce((total, pair) => total + pair[key], 0n);
    const amounts = `, ${signed(sum("bytesGrowth"), formatBytes)}, ${signed(sum("allocationsGrowth"), (count) => counted(count, "allocation"))}`;
    const listed = pairs.sort((a, b) => compareU64(size(b), size(a))).slice(0, limit || undefined);
    const rest = pairs.length - listed.length;
    yield {
      heading: `${title}: ${counted(pairs.length, "site")}${status === "verdict" ? "" : amounts}`,
      rows: listed.map(cellsOf),
      more: rest > 0 ? [`${formatCount(rest)} more; --limit=0 lists all.`] : [],
    };
  }
}

function cellsOf(pair: SitePair): string[] {
  const { older, newer } = pair;
  const site = (newer ?? older) as AllocationSite;
  return [
    signed(pair.bytesGrowth, formatBytes),
    ...[older, newer].map((side) => (side ? formatBytes(side.totals.bytes) : "")),
    signed(pair.allocationsGrowth, formatCount),
    hasNewVerdict(pair) ? `${older?.verdict} -> ${site.verdict}` : site.verdict,
    sitePlace(site),
    [siteName(site), ...site.frames.slice(1).map(frameName)].join(" < "),
  ];
}

function magnitude(amount: bigint): bigint {
  return amount < 0n ? -amount : amount;
}

function signed(amount: bigint, format: (size: bigint) => string): string {
  return `${amount < 0n ? "-" : amount > 0n ? "+" : ""}${format(magnitude(amount))}`;
}
