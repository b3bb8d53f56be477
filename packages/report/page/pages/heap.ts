import type { HeapData, HeapFrame, Verdict } from "../../src/page-data.js";
import { largestOf, sumOf } from "../collections.js";
import { button, type Child, element } from "../dom.js";
import { counted, formatBytes, formatCount, formatDuration, formatRounded, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import type { Query, View } from "../view.js";
import { FlameGraph } from "../widgets/flame-graph.js";
import type { FlameNode } from "../widgets/flame-tree.js";
import { choice, type Fact, legend, panel, tiles } from "../widgets/layout.js";
import { Table } from "../widgets/table.js";
import { HeapScatter } from "./heap-scatter.js";
import {
  bytesOf,
  type Context,
  contextsOf,
  countOf,
  describeTotals,
  type Site,
  siteColumns,
  siteDetail,
  sitesOf,
  totalsOf,
} from "./heap-sites.js";

type Weight = (context: Context) => number;

/** What the reader has chosen. Every view shows the same contexts. */
interface Choices {
  weight: Weight;
  innermostFirst: boolean;
  verdict?: Verdict;
  picked?: ReadonlySet<Context>;
  found?: { names: boolean[]; frames: ReadonlySet<HeapFrame> };
}

const COLORS = { cold: "cold", notcold: "notcold", hot: "hot" };

export function heapView(data: HeapData, names: NameList): View {
  const all = contextsOf(data);
  const siteCount = new Set(all.map(({ site }) => site)).size;
  const choices: Choices = { weight: bytesOf, innermostFirst: false };
  const flame = new FlameGraph<Context>(names);
  const scatter = new HeapScatter<Context>(data, {
    describe: (contexts) => describeBubble(contexts, names),
    onPick: (contexts) => choose({ picked: new Set(contexts) }),
  });
  const table = new Table({
    noun: "site",
    columns: siteColumns(names, totalsOf(all), data.hasDensities),
    sortBy: "Bytes",
    detail: (site: Site): Child[] => siteDetail(site, names),
    onSelect: (site: Site | undefined): void => scatter.mark(site?.contexts ?? []),
  });
  const unpick = button("Show all bubbles", () => choose({ picked: undefined }));

  function choose(change: Partial<Choices>): void {
    const { weight, innermostFirst, picked, found } = Object.assign(choices, change);
    const stacks = all.filter((context) => isChosen(context, choices));
    unpick.hidden = !picked;
    flame.show({
      stacks,
      weight,
      innermostFirst,
      total: sumOf(all, weight),
      found: found?.names,
      color: (node) => colorOf(node, weight),
      describe: (node) => describeNode(node, weight),
    });
    if (data.hasDensities) scatter.show(stacks, weight);
    table.show(sitesOf(stacks), siteCount);
  }

  const controls = [
    legend(COLORS),
    choice("Width", { Bytes: bytesOf, Count: countOf }, (weight) => choose({ weight })),
    choice("Direction", { "Top down": false, "Bottom up": true }, (innermostFirst) => choose({ innermostFirst })),
    choice<Verdict | undefined>(
      "Verdict",
      { All: undefined, Cold: "cold", Notcold: "notcold", Hot: "hot" },
      (verdict) => choose({ verdict }),
    ),
    flame.resetButton,
  ];
  const scatterHint = element("span.muted", "Rings mark the selected site. Click a bubble to see only its contexts.");
  return {
    subtitle: "Heap profile",
    searchHint: "Search functions and files",
    parts: [
      tiles(factsOf(all, siteCount)),
      panel("Flame graph", controls, flame.element),
      panel("Allocation sites", [table.status], table.element),
      data.hasDensities &&
        panel("Lifetime against access density", [scatterHint, legend(COLORS), unpick], scatter.element),
    ],
    search: (query: Query | undefined): void => choose({ found: query && find(query, data, names) }),
  };
}

function find(query: Query, data: HeapData, names: NameList): Choices["found"] {
  const found = names.matching(query);
  return { names: found, frames: new Set(data.frames.filter(({ name, place }) => found[name] || query(place))) };
}

function isChosen(context: Context, { verdict, picked, found }: Choices): boolean {
  if ((verdict && context.verdict !== verdict) || picked?.has(context) === false) return false;
  return !found || context.frames.some((frame) => found.frames.has(frame));
}

function describeBubble(contexts: readonly Context[], names: NameList): string[] {
  const totals = totalsOf(contexts);
  const top = sitesOf(contexts).reduce((a, b) => (b.bytes > a.bytes ? b : a));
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
