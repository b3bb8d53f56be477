import type { AllocationSite, HeapTotals } from "@profkit/memprof-format";
import { frameName, framePlace, MEASURES, measureOf, type RankingOptions } from "@profkit/profiles/heap";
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

export function topLines(top: Top): string[] {
  const { totals, sites } = top;
  const heading = `${formatBytes(totals.bytes)} in ${counted(totals.allocations, "allocation")} from ${counted(top.contextCount, "context")}; ${formatBytes(totals.coldBytes)} cold`;
  if (sites.length === 0) return [heading, "", `Nothing to rank by ${top.by}.`];
  const numbers = numberColumns(top);
  const rows = sites.flatMap((site) => {
    const cells = [...numbers.map(({ cell }) => cell(site.totals)), site.verdict];
    if (site.frames.length === 0) return [[...cells, "", "(no frames)"]];
    return site.frames.map((frame, index) => [
      ...cells.map((cell) => (index === 0 ? cell : "")),
      framePlace(frame),
      `${index === 0 ? "" : "  "}${frameName(frame)}${frame.isInline && top.group !== "line" ? " (inlined)" : ""}`,
    ]);
  });
  const columns = [
    ...numbers.map(({ title }) => ({ title, align: "right" as const })),
    ...["Verdict", "Place", "Function"].map((title) => ({ title })),
  ];
  const unlisted = top.siteCount - sites.length;
  const closing = unlisted > 0 ? ["", `${formatCount(unlisted)} more; --limit=0 lists all.`] : [];
  return [heading, "", ...tableLines(columns, rows), ...closing];
}

export function topJson({ sites, ...rest }: Top): object {
  return {
    ...rest,
    sites: sites.map(({ frames, contexts, totals, verdict }) => ({
      ...totals,
      verdict,
      contextCount: contexts.length,
      frames: frames.map((frame) => ({ ...frame, demangled: frame.name === undefined ? undefined : frameName(frame) })),
    })),
  };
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
