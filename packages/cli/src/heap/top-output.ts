import {
  type AllocationSite,
  frameName,
  framePlace,
  type HeapTotals,
  MEASURES,
  measureOf,
  type RankingOptions,
  sitePlace,
  sumHistograms,
} from "@profkit/profiles/heap";
import { counted, formatBytes, formatCount, formatShare, tableLines } from "../terminal/text.js";

/** What `heap top` found. */
export interface Top extends Pick<RankingOptions, "by" | "group"> {
  readonly totals: HeapTotals;
  readonly contextCount: number;
  /** How many sites have any of the measure, listed or not. */
  readonly siteCount: number;
  readonly sites: readonly AllocationSite[];
}

interface NumberColumn {
  readonly title: string;
  readonly cell: (totals: HeapTotals) => string;
}

const BARS = "·▁▂▃▄▅▆▇█";
const MAX_BARS = 16;
const CELL_BYTES = 8;

export function topLines(top: Top, listsInstances = false): string[] {
  const { totals, sites } = top;
  const heading = `${formatBytes(totals.bytes)} in ${counted(totals.allocations, "allocation")} from ${counted(top.contextCount, "context")}; ${formatBytes(totals.coldBytes)} cold`;
  if (sites.length === 0) return [heading, "", `Nothing to rank by ${top.by}.`];
  const numbers = numberColumns(top);
  const hasHistograms = sites.some(({ contexts }) => contexts.some(({ histogram }) => histogram));

  function rowsOf(site: AllocationSite, indent = ""): string[][] {
    const cells = [
      ...numbers.map(({ cell }) => cell(site.totals)),
      site.verdict,
      ...(hasHistograms ? [histogramOf(site)] : []),
    ];
    const name = (index: number): string => (index === 0 ? siteName(site) : `  ${frameName(site.frames[index])}`);
    const inlined = (index: number): string =>
      site.frames[index]?.isInline && top.group !== "line" ? " (inlined)" : "";
    const { instances = [] } = site;
    return [
      [...cells, indent + sitePlace(site), indent + name(0) + inlined(0)],
      ...site.frames
        .slice(1)
        .map((frame, at) => [...cells.map(() => ""), framePlace(frame), name(at + 1) + inlined(at + 1)]),
      ...(listsInstances && instances.length > 1 ? instances.flatMap((instance) => rowsOf(instance, "  ")) : []),
    ];
  }

  const rows = sites.flatMap((site) => rowsOf(site));
  const columns = [
    ...numbers.map(({ title }) => ({ title, align: "right" as const })),
    ...["Verdict", ...(hasHistograms ? ["Accesses by offset"] : []), "Place", "Function"].map((title) => ({ title })),
  ];
  const unlisted = top.siteCount - sites.length;
  const closing = unlisted > 0 ? ["", `${formatCount(unlisted)} more; --limit=0 lists all.`] : [];
  return [heading, "", ...tableLines(columns, rows), ...closing];
}

/** The function of a site's innermost frame. For a line, that is its largest instance. */
export function siteName({ frames: [frame], instances = [] }: AllocationSite): string {
  if (!frame) return "(no frames)";
  return instances.length > 1
    ? `${frameName(frame)} (and ${counted(instances.length - 1, "other instance")})`
    : frameName(frame);
}

export function topJson({ sites, ...rest }: Top): object {
  return { ...rest, sites: sites.map(siteJson) };
}

function siteJson({ frames, contexts, totals, verdict, instances }: AllocationSite): object {
  const histogram = sumHistograms(contexts);
  return {
    ...totals,
    verdict,
    contextCount: contexts.length,
    frames: frames.map((frame) => ({ ...frame, demangled: frame.name === undefined ? undefined : frameName(frame) })),
    histogram: histogram && [...histogram],
    instances: instances?.map(siteJson),
  };
}

/** A bar for each part of a block, as high as its accesses, and how many bytes a bar stands for. */
function histogramOf({ contexts }: AllocationSite): string {
  const cells = sumHistograms(contexts);
  if (!cells) return "";
  const cellsABar = Math.ceil(cells.length / MAX_BARS);
  const heights = new Array<number>(Math.ceil(cells.length / cellsABar)).fill(0);
  for (const [cell, accesses] of cells.entries()) heights[Math.floor(cell / cellsABar)] += Number(accesses);
  const highest = Math.max(...heights, 1);
  const bars = heights.map((height) => BARS[Math.ceil(((BARS.length - 1) * height) / highest)]).join("");
  return `${bars.padEnd(MAX_BARS)} ${formatBytes(CELL_BYTES * cellsABar)} each`;
}

function numberColumns({ by, totals: all }: Top): NumberColumn[] {
  const column = (measure: Top["by"]): NumberColumn => ({
    title: MEASURES[measure].title,
    cell: (totals) =>
      (measure === "count" || measure === "churn" ? formatCount : formatBytes)(measureOf(totals, measure)),
  });
  return [
    column(by),
    { title: "Share", cell: (totals) => formatShare(Number(measureOf(totals, by)) / Number(measureOf(all, by))) },
    ...(["bytes", "count"] as const).filter((measure) => measure !== by).map(column),
    { title: "Mean life", cell: meanLifetime },
  ];
}

function meanLifetime({ lifetimeMilliseconds, allocations }: HeapTotals): string {
  const milliseconds = Number(lifetimeMilliseconds) / Math.max(Number(allocations), 1);
  if (milliseconds < 1) return "<1 ms";
  return milliseconds < 1000 ? `${milliseconds.toFixed(0)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
