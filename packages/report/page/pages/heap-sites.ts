import type { HeapContext, HeapData, HeapFrame, Verdict } from "../../src/page-data.js";
import { groupBy, sumOf } from "../collections.js";
import { type Child, element, withAttributes } from "../dom.js";
import { counted, formatBytes, formatDuration, formatRounded } from "../format.js";
import type { NameList } from "../names.js";
import { framesOf } from "../stacks.js";
import { type Column, nameColumn, numberColumn, shareColumn, widthFor } from "../widgets/columns.js";
import { functionHeading, longList } from "../widgets/layout.js";

export interface Context extends HeapContext {
  /** Outermost first. */
  readonly frames: readonly HeapFrame[];
  /** The name and place of the frame that it is charged to. */
  readonly site: string;
}

/** Some contexts added up. */
export interface Totals {
  readonly bytes: number;
  readonly count: number;
  readonly lifetime: number;
  readonly density: number;
}

export interface Site extends Totals {
  readonly frame: HeapFrame;
  readonly contexts: readonly Context[];
  readonly verdict: Verdict | "mixed";
}

export const bytesOf = (context: HeapContext): number => Number(context.bytes);
export const countOf = (context: HeapContext): number => Number(context.count);

export function contextsOf(data: HeapData): Context[] {
  const siteKeys = new Map(data.frames.map((frame) => [frame, `${frame.name} ${frame.place}`]));
  return data.contexts.map((context) => {
    const frames = framesOf(data.stacks, data.frames, context.stack);
    return { ...context, frames, site: siteKeys.get(siteFrame(frames, context.skipped)) ?? "" };
  });
}

function siteFrame(frames: readonly HeapFrame[], skipped: number): HeapFrame {
  return frames[frames.length - 1 - skipped];
}

export function totalsOf(contexts: readonly HeapContext[]): Totals {
  const count = sumOf(contexts, countOf);
  const mean = (field: "lifetime" | "density"): number =>
    sumOf(contexts, (one) => one[field] * countOf(one)) / count || 0;
  return { bytes: sumOf(contexts, bytesOf), count, lifetime: mean("lifetime"), density: mean("density") };
}

export function describeTotals({ bytes, count, lifetime }: Totals): string {
  return `${formatBytes(bytes)} in ${counted(count, "allocation")}, living ${formatDuration(lifetime)}`;
}

export function sitesOf(all: readonly Context[]): Site[] {
  return Array.from(groupBy(all, ({ site }) => site).values(), (contexts) => {
    const { verdict, frames, skipped } = contexts[0];
    const agreed = contexts.every((context) => context.verdict === verdict);
    return { ...totalsOf(contexts), frame: siteFrame(frames, skipped), contexts, verdict: agreed ? verdict : "mixed" };
  });
}

export function siteColumns(names: NameList, whole: Totals, hasDensities: boolean): Column<Site>[] {
  const density = numberColumn(
    "Density",
    "Mean accesses a byte a second",
    7,
    (site: Site) => site.density,
    formatRounded,
  );
  return [
    nameColumn(
      "Site",
      names,
      ({ frame }) => frame.name,
      ({ frame }) => briefly(frame.place),
    ),
    numberColumn("Bytes", "All that the site allocated", 9, (site) => site.bytes, formatBytes),
    shareColumn("Share", "Its part of all bytes", (site) => site.bytes / whole.bytes),
    numberColumn("Count", "How many allocations it made", widthFor("Count", whole.count), (site) => site.count),
    numberColumn("Lifetime", "The mean lifetime", 8, (site) => site.lifetime, formatDuration),
    ...(hasDensities ? [density] : []),
    {
      title: "Verdict",
      hint: "What clang makes of the site's contexts",
      width: 7,
      key: (site: Site): number => ["hot", "notcold", "mixed", "cold"].indexOf(site.verdict),
      cell: (site: Site): HTMLElement => element("div", badge(site.verdict)),
    },
  ];
}

export function siteDetail(site: Site, names: NameList): Child[] {
  const contexts = site.contexts.toSorted((a, b) => bytesOf(b) - bytesOf(a));
  const frameLine = ({ name, place, inlined }: HeapFrame): HTMLElement => {
    const line = element(
      inlined ? "div.line.inlined" : "div.line",
      names.label(name),
      element("span.muted", briefly(place)),
    );
    return withAttributes(line, { title: inlined ? `${place}, inlined into the next` : place });
  };
  const skippedFrames = ({ frames, skipped }: Context): Child =>
    skipped > 0 &&
    element(
      "details.skipped",
      element("summary.muted", counted(skipped, "library frame")),
      longList(frames.slice(-skipped).reverse(), frameLine),
    );
  const entry = (context: Context): HTMLElement => {
    const summary = element("summary", badge(context.verdict), ` ${describeTotals(totalsOf([context]))}`);
    const details = element(
      "details.context",
      summary,
      skippedFrames(context),
      longList(context.frames.toReversed().slice(context.skipped), frameLine, 12),
    );
    details.toggleAttribute("open", context === contexts[0]);
    return details;
  };
  return [
    functionHeading(names, site.frame.name, site.frame.place),
    element("h4", `${counted(contexts.length, "context")}; inlined frames are in italics`),
    longList(contexts, entry, 20),
  ];
}

function badge(verdict: Site["verdict"]): HTMLElement {
  return element(`span.badge.${verdict}`, verdict);
}

/** Without the folder and the column. */
function briefly(place: string): string {
  return place.replace(/^.*[/\\](.*):\d+$/s, "$1");
}
