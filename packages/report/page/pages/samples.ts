import type { NamedCount, NameIndex, SampleData, SampledFunction, StackFrame } from "../../src/page-data.js";
import { groupBy, largestOf, sumOf } from "../collections.js";
import { type Child, element } from "../dom.js";
import { counted, formatCount, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import type { Query } from "../query.js";
import { framesOf } from "../stacks.js";
import type { View } from "../view.js";
import { type Column, nameColumn, numberColumn, shareColumn, widthFor } from "../widgets/columns.js";
import { type FlameContent, FlameGraph } from "../widgets/flame-graph.js";
import { type FlameNode, frameAt } from "../widgets/flame-tree.js";
import {
  barLine,
  type Fact,
  functionHeading,
  functionList,
  legend,
  longList,
  panel,
  tiles,
} from "../widgets/layout.js";
import { Table } from "../widgets/table.js";

interface Body {
  readonly frames: readonly StackFrame[];
  readonly samples: number;
}

interface FunctionRow extends SampledFunction {
  self: number;
  total: number;
  inlined: number;
  bodies: number;
}

const samplesOf = (body: Body): number => body.samples;
const isInlined = (body: Body): boolean => body.frames.at(-1)?.inlined === true;

export function sampleView(data: SampleData, names: NameList): View {
  const all = data.bodies.map(({ stack, samples }) => ({
    frames: framesOf(data.stacks, data.frames, stack),
    samples: Number(samples),
  }));
  const total = sumOf(all, samplesOf);
  const functions = functionRows(data, all);
  const flame = new FlameGraph<Body>(names);
  const table: Table<FunctionRow> = new Table({
    noun: "function",
    columns: columnsOf(names, total),
    sortBy: "Self",
    id: (row: FunctionRow): string => names.key(row.name),
    detail: (row: FunctionRow): Child[] => [
      functionHeading(names, row.name),
      ...Object.entries(relativesOf(row, data, all)).map(([title, entries]) =>
        functionList(title, entries, names, (name) => table.goTo(names.key(name))),
      ),
      ...placeList(row, data.probeBased),
    ],
  });
  const controls = [
    legend({ "not inlined": "called", inlined: "inlined" }),
    flame.direction.element,
    flame.resetButton,
  ];
  return {
    subtitle: `Sample profile, ${data.contextSensitive ? "context-sensitive, " : ""}by ${data.probeBased ? "probe" : "line"}`,
    searchHint: "Search functions",
    parts: [
      tiles(factsOf(all, functions, total)),
      panel("Flame graph", controls, flame.element),
      panel("Functions", table.controls, table.element),
    ],
    filters: [flame],
    keys: flame.direction.keys,
    render(query: Query | undefined): void {
      const found = query && names.matching(query);
      const isFound = ({ name }: { name: NameIndex }): boolean => found?.[name] ?? true;
      const stacks = all.filter(({ frames }) => frames.some(isFound));
      flame.show(flameContent(stacks, flame.direction.value, total, found));
      table.show(functions.filter(isFound), functions.length);
    },
  };
}

function flameContent(
  stacks: Body[],
  innermostFirst: boolean,
  total: number,
  found: boolean[] | undefined,
): FlameContent<Body> {
  const source = { stacks, innermostFirst, weight: samplesOf };
  const inlinedIn = ({ stacks, zoom: { path, range } }: FlameNode<Body>): number => {
    const row = range ? path.length : path.length - 1;
    return sumOf(stacks, (body) => (row >= 0 && frameAt(source, body, row)?.inlined ? body.samples : 0));
  };
  return {
    ...source,
    total,
    found,
    color: (node) =>
      `color-mix(in oklab, var(--inlined) ${Math.round((100 * inlinedIn(node)) / node.weight)}%, var(--called))`,
    describe(node: FlameNode<Body>): string {
      const samples = counted(node.weight, "sample");
      if (node.name === undefined) return samples;
      const own = sumOf(node.stacks, (body) => (body.frames.length === node.zoom.path.length ? body.samples : 0));
      const ownText = innermostFirst ? "" : `, ${formatCount(own)} its own`;
      return `${samples}${ownText} · ${formatShare(inlinedIn(node), node.weight)} inlined`;
    },
  };
}

function functionRows(data: SampleData, bodies: readonly Body[]): FunctionRow[] {
  const rows = new Map(data.functions.map((one) => [one.name, { ...one, self: 0, total: 0, inlined: 0, bodies: 0 }]));
  for (const body of bodies) {
    // A set, so that a recursive function counts a sample once.
    for (const name of new Set(body.frames.map((frame) => frame.name))) {
      const row = rows.get(name);
      if (!row) continue;
      row.total += body.samples;
      if (name !== body.frames.at(-1)?.name) continue;
      row.self += body.samples;
      row.inlined += isInlined(body) ? body.samples : 0;
      row.bodies++;
    }
  }
  return [...rows.values()];
}

function factsOf(all: readonly Body[], functions: readonly FunctionRow[], total: number): Fact[] {
  const inlined = all.filter(isInlined);
  return [
    ["Samples", formatCount(total), "on all lines and probes"],
    [
      "Functions",
      formatCount(functions.length),
      `${formatCount(functions.filter(({ self }) => self > 0).length)} with samples`,
    ],
    [
      "Contexts",
      formatCount(all.length),
      `the deepest has ${counted(
        largestOf(all, ({ frames }) => frames.length),
        "frame",
      )}`,
    ],
    ["Inlined", formatShare(sumOf(inlined, samplesOf), total), `of samples, in ${counted(inlined.length, "inlinee")}`],
  ];
}

function columnsOf(names: NameList, total: number): Column<FunctionRow>[] {
  const width = widthFor("Total", total);
  return [
    nameColumn("Function", names, (row) => row.name),
    numberColumn("Self", "Samples in its own code, wherever that was inlined", width, (row) => row.self),
    shareColumn("Share", "Those as a part of all samples", (row) => row.self / total),
    numberColumn("Total", "With all that is below it in the flame graph", width, (row) => row.total),
    shareColumn("Inlined", "The part of its own samples in inlined copies", (row) => row.inlined / row.self),
    numberColumn("Contexts", "Its contexts and inlined copies", 8, (row) => row.bodies),
  ];
}

/** The functions above and below one, by the title of their list. */
function relativesOf(
  row: FunctionRow,
  data: SampleData,
  bodies: readonly Body[],
): Record<string, readonly NamedCount[]> {
  const hosts = new Map<NameIndex, number>();
  for (const { frames, samples } of bodies) {
    const at = frames.findIndex(({ name, inlined }) => inlined && name === row.name);
    if (at > 0) hosts.set(frames[at - 1].name, (hosts.get(frames[at - 1].name) ?? 0) + samples);
  }
  return {
    "Called by": data.functions.flatMap(({ name, callees }) =>
      callees.flatMap((callee) => (callee.name === row.name ? { name, count: callee.count } : [])),
    ),
    "Inlined into, with its samples there": Array.from(hosts, ([name, count]) => ({ name, count })),
    Calls: row.callees,
  };
}

function placeList({ places, self }: FunctionRow, probeBased: boolean): Child[] {
  const lines = Array.from(
    groupBy(places, ({ line }) => line),
    ([line, parts]) => ({
      label: probeBased || line < 0 ? String(line) : `+${line}`,
      parts: parts.sort((a, b) => a.discriminator - b.discriminator),
      count: parts.length === 1 ? parts[0].count : sumOf(parts, ({ count }) => Number(count)),
    }),
  ).sort((a, b) => Number(b.count) - Number(a.count));
  const entry = ({ label, parts, count }: (typeof lines)[number]): HTMLElement => {
    const line = barLine(label, formatCount(count), Number(count) / self);
    if (parts.length === 1) return element("div.leaf", line);
    const partLines = longList(parts, (part) =>
      barLine(`discriminator ${part.discriminator}`, formatCount(part.count), Number(part.count) / self),
    );
    return element("details.branch", element("summary", line), partLines);
  };
  const explanation = probeBased
    ? "A probe that the compiler copied opens into its discriminators, one for each copy."
    : "A line with several blocks of code, as a loop's has, is their sum, and opens into their discriminators.";
  return [
    lines.length > 0 && element("h4", probeBased ? "Samples by probe" : "Samples by line, from the function's first"),
    lines.length < places.length && element("p.muted.small", explanation),
    element("div.places", longList(lines, entry, 10)),
  ];
}
