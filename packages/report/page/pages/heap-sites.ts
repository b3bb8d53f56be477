import type { HeapContext, HeapData, HeapFrame, Place, Verdict } from "../../src/page-data.js";
import { groupBy, sumOf } from "../collections.js";
import { type Child, element, withAttributes } from "../dom.js";
import { counted, formatBytes, formatDuration, formatRounded } from "../format.js";
import type { NameList } from "../names.js";
import { framesOf } from "../stacks.js";
import { type Column, nameColumn, numberColumn, shareColumn, widthFor } from "../widgets/columns.js";
import { functionHeading, longList, placeLabel } from "../widgets/layout.js";
import { accessHistogram } from "./access-histogram.js";

export interface Context extends HeapContext {
  /** Outermost first. */
  readonly frames: readonly HeapFrame[];
  /** The frame that it is charged to. */
  readonly site: HeapFrame;
}

/** Some contexts added up. */
export interface Totals {
  readonly bytes: number;
  readonly count: number;
  readonly lifetime: number;
  readonly density: number;
}

/** A line that allocates, or one of its instances: one function and one column there. */
export interface Site extends Totals {
  readonly id: string;
  /** Of a line, that of its largest instance. */
  readonly frame: HeapFrame;
  /** Empty if there is only one. */
  readonly instances: readonly Site[];
  readonly isInstance: boolean;
  readonly contexts: readonly Context[];
  readonly verdict: Verdict | "mixed";
}

export const bytesOf = (context: HeapContext): number => Number(context.bytes);
export const countOf = (context: HeapContext): number => Number(context.count);

export function contextsOf(data: HeapData): Context[] {
  return data.contexts.map((context) => {
    const frames = framesOf(data.stacks, data.frames, context.stack);
    return { ...context, frames, site: frames[frames.length - 1 - context.skipped] };
  });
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

export function sitesOf(all: readonly Context[], names: NameList): Site[] {
  // Line 0 is code that the compiler made up, which has only its function to go by.
  const lines = groupBy(
    all,
    ({ site: { file, line, name } }) => `${file && line !== "0" ? file : names.key(name)}:${line}`,
  );
  return Array.from(lines, ([id, contexts]) => {
    const instances = Array.from(
      groupBy(contexts, ({ site }) => `${id}:${site.column}.${names.key(site.name)}`),
      ([id, own]) => ({ ...figuresOf(own), id, frame: own[0].site, instances: [], isInstance: true }),
    ).sort((a, b) => b.bytes - a.bytes);
    const { frame } = instances[0];
    return { ...figuresOf(contexts), id, frame, instances: instances.length > 1 ? instances : [], isInstance: false };
  });
}

function figuresOf(contexts: readonly Context[]): Totals & Pick<Site, "contexts" | "verdict"> {
  const { verdict } = contexts[0];
  const agreed = contexts.every((context) => context.verdict === verdict);
  return { ...totalsOf(contexts), contexts, verdict: agreed ? verdict : "mixed" };
}

/** `file:line:column`, or as much of it as is known. */
export function placeOf({ file, line, column }: Place): string {
  return [file, line, column].filter(Boolean).join(":");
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
    { ...nameColumn("Site", names, (site: Site) => site.frame.name), cell: (site) => siteCell(site, names) },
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

function siteCell({ frame, instances, isInstance }: Site, names: NameList): HTMLElement {
  const isShared = instances.some((instance) => instance.frame.name !== frame.name);
  const label = names.label(frame.name, !isShared);
  const place = isInstance
    ? placeLabel(undefined, `${frame.line}:${frame.column}`)
    : placeLabel(frame.file, frame.line);
  const count = withAttributes(element("span.tally", `×${instances.length}`), {
    title: `${counted(instances.length, "instance")}: functions or columns on this line`,
  });
  return element("div.name", label, instances.length > 0 && count, place);
}

export function siteDetail(site: Site, names: NameList): Child[] {
  const contexts = site.contexts.toSorted((a, b) => bytesOf(b) - bytesOf(a));
  const frameLine = (frame: HeapFrame): HTMLElement => {
    const { name, file, line, inlined } = frame;
    const made = element(inlined ? "div.line.inlined" : "div.line", names.label(name, false), placeLabel(file, line));
    return withAttributes(made, { title: inlined ? `${placeOf(frame)}, inlined into the next` : placeOf(frame) });
  };
  const place = site.instances.length > 0 ? placeOf({ ...site.frame, column: 0 }) : placeOf(site.frame);
  const instances = site.instances.length > 0 && `The largest of ${counted(site.instances.length, "instance")}`;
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
    functionHeading(names, site.frame.name, instances, place),
    accessHistogram(contexts),
    element("h4", `${counted(contexts.length, "context")}; inlined frames are in italics`),
    longList(contexts, entry, 20),
  ];
}

function badge(verdict: Site["verdict"]): HTMLElement {
  return element(`span.badge.${verdict}`, verdict);
}
