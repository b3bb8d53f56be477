import type { HeapData, HeapFrame, Verdict } from "../../src/page-data.js";
import { address, without } from "../address.js";
import { largestOf, sumOf } from "../collections.js";
import { type Child, element } from "../dom.js";
import { counted, formatBytes, formatCount, formatDuration, formatRounded, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import type { Query } from "../query.js";
import { type Filter, type View, ZOOM_KEYS } from "../view.js";
import { Choice } from "../widgets/choice.js";
import { FlameGraph } from "../widgets/flame-graph.js";
import type { FlameNode } from "../widgets/flame-tree.js";
import { type Fact, legend, panel, tiles } from "../widgets/layout.js";
import { Table } from "../widgets/table.js";
import { cellOf, HeapScatter } from "./heap-scatter.js";
import {
  bytesOf,
  type Context,
  contextsOf,
  countOf,
  describeTotals,
  placeOf,
  type Site,
  siteColumns,
  siteDetail,
  sitesOf,
  totalsOf,
} from "./heap-sites.js";

type Weight = (context: Context) => number;

const COLORS = { cold: "cold", notcold: "notcold", hot: "hot" };
const VERDICTS = { All: undefined, Cold: "cold", Notcold: "notcold", Hot: "hot" } as const;

export function heapView(data: HeapData, names: NameList): View {
  const all = contextsOf(data);
  const siteCount = sitesOf(all, names).length;
  // A bundle names frames by their rank, which another measure changes.
  const width = new Choice<Weight>("Width", { Bytes: bytesOf, Count: countOf }, ["bundle"]);
  const verdict = new Choice<Verdict | undefined>("Verdict", VERDICTS, ["bubble", ...ZOOM_KEYS]);
  const flame = new FlameGraph<Context>(names);
  const scatter = new HeapScatter<Context>(data, {
    describe: (contexts) => describeBubble(contexts, names),
    onPick: (bubble) => address.go({ bubble, ...without(ZOOM_KEYS) }),
  });
  const table = new Table({
    noun: "site",
    columns: siteColumns(names, totalsOf(all), data.hasDensities),
    sortBy: "Bytes",
    id: (site: Site): string => site.id,
    children: (site: Site): readonly Site[] => site.instances,
    detail: (site: Site): Child[] => siteDetail(site, names),
    onSelect: (site: Site | undefined): void => scatter.mark(site?.contexts ?? []),
  });
  const inBubble = (): readonly Context[] => {
    const cell = address.get("bubble");
    return cell === undefined ? all : all.filter((context) => cellOf(context) === cell);
  };
  const bubble: Filter = {
    keys: ["bubble"],
    label: () => address.get("bubble") && `Bubble: ${counted(inBubble().length, "context")}`,
  };
  const controls = [legend(COLORS), width.element, flame.direction.element, verdict.element, flame.resetButton];
  const scatterHint = element("span.muted", "Rings mark the selected site.");
  return {
    subtitle: "Heap profile",
    searchHint: "Search functions and files",
    parts: [
      tiles(factsOf(all, siteCount)),
      panel("Flame graph", controls, flame.element),
      panel("Allocation sites", table.controls, table.element),
      data.hasDensities && panel("Lifetime against access density", [scatterHint, legend(COLORS)], scatter.element),
    ],
    filters: [verdict, bubble, flame],
    keys: [width, verdict, bubble, flame.direction].flatMap(({ keys }) => keys),
    render(query: Query | undefined): void {
      const [weight, wanted] = [width.value, verdict.value];
      const found = query && new Set(data.frames.filter((frame) => names.matches(query, frame.name, placeOf(frame))));
      const stacks = inBubble().filter(
        (context) => context.verdict === (wanted ?? context.verdict) && passesThrough(context, found),
      );
      flame.show({
        stacks,
        weight,
        innermostFirst: flame.direction.value,
        total: sumOf(all, weight),
        found: found && namesOf(found),
        color: (node) => colorOf(node, weight),
        describe: (node) => describeNode(node, weight),
      });
      if (data.hasDensities) scatter.show(stacks, weight);
      table.show(sitesOf(stacks, names), siteCount);
    },
  };
}

function passesThrough({ frames }: Context, found: ReadonlySet<HeapFrame> | undefined): boolean {
  return !found || frames.some((frame) => found.has(frame));
}

function namesOf(frames: ReadonlySet<HeapFrame>): boolean[] {
  const found: boolean[] = [];
  for (const { name } of frames) found[name] = true;
  return found;
}

function describeBubble(contexts: readonly Context[], names: NameList): string[] {
  const totals = totalsOf(contexts);
  const top = sitesOf(contexts, names).reduce((a, b) => (b.bytes > a.bytes ? b : a));
  return [
    describeTotals(totals),
    `${formatRounded(totals.density)} accesses a byte a second`,
    `Most from ${names.short(top.frame.name, 60)}`,
  ];
}

function weightWith(verdict: Verdict, contexts: readonly Context[], weight: Weight): number {
  return sumOf(contexts, (context) => (context.verdict === verdict ? weight(context) : 0));
}

function colorOf({ stacks, weight: whole }: FlameNode<Context>, weight: Weight): string {
  const [cold, hot] = [weightWith("cold", stacks, weight), weightWith("hot", stacks, weight)];
  const lean = Math.round((100 * Math.abs(cold - hot)) / whole);
  // By hue, so that a half-cold frame is green and not grey.
  return `color-mix(in oklch, var(--${cold > hot ? "cold" : "hot"}) ${lean}%, var(--notcold))`;
}

function describeNode({ stacks, weight: whole }: FlameNode<Context>, weight: Weight): string {
  const share = (verdict: Verdict): string => `${formatShare(weightWith(verdict, stacks, weight), whole)} ${verdict}`;
  return [describeTotals(totalsOf(stacks)), share("cold"), share("hot")].join(" · ");
}

function factsOf(all: readonly Context[], siteCount: number): Fact[] {
  const { bytes, count, lifetime } = totalsOf(all);
  const verdictFact = (label: string, verdict: Verdict): Fact => {
    const part = weightWith(verdict, all, bytesOf);
    return [label, formatBytes(part), `${formatShare(part, bytes)} of all bytes`];
  };
  return [
    ["Allocated", formatBytes(bytes), `in ${counted(count, "allocation")}`],
    ["Sites", formatCount(siteCount), `in ${counted(all.length, "context")}`],
    verdictFact("Cold", "cold"),
    verdictFact("Hot", "hot"),
    [
      "Mean lifetime",
      formatDuration(lifetime),
      `longest context: ${formatDuration(largestOf(all, (one) => one.lifetime))}`,
    ],
  ];
}
