import type { SampleData, SampledFunction, StackFrame } from "../../src/page-data.js";
import { largestOf, sumOf } from "../collections.js";
import { type Child, element } from "../dom.js";
import { counted, formatCount, formatShare, formatShortCount } from "../format.js";
import type { NameList } from "../names.js";
import { framesOf } from "../stacks.js";
import type { Query, View } from "../view.js";
import { type Column, nameColumn, numberColumn, shareColumn, widthFor } from "../widgets/columns.js";
import { type FlameContent, FlameGraph } from "../widgets/flame-graph.js";
import { type FlameNode, frameAt } from "../widgets/flame-tree.js";
import { barLine, choice, type Fact, functionHeading, legend, longList, panel, tiles } from "../widgets/layout.js";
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
  const table = new Table({
    noun: "function",
    columns: columnsOf(names, total),
    sortBy: "Self",
    detail: (row: FunctionRow): Child[] => detailOf(row, data, names),
  });
  let innermostFirst = false;
  let found: boolean[] | undefined;

  const isFound = ({ name }: { name: number }): boolean => found?.[name] ?? true;
  const showFlame = (): void =>
    flame.show(
      flameContent(
        all.filter(({ frames }) => frames.some(isFound)),
        innermostFirst,
        total,
        found,
      ),
    );
  const direction = choice("Direction", { "Top down": false, "Bottom up": true }, (chosen) => {
    innermostFirst = chosen;
    showFlame();
  });
  return {
    subtitle: `Sample profile, ${data.contextSensitive ? "context-sensitive, " : ""}by ${data.probeBased ? "probe" : "line"}`,
    searchHint: "Search functions",
    parts: [
      tiles(factsOf(all, functions, total)),
      panel(
        "Flame graph",
        [legend({ "not inlined": "called", inlined: "inlined" }), direction, flame.resetButton],
        flame.element,
      ),
      panel("Functions", [table.status], table.element),
    ],
    search(query: Query | undefined): void {
      found = query && names.matching(query);
      showFlame();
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

function detailOf({ name, self, places, callees }: FunctionRow, data: SampleData, names: NameList): Child[] {
  const calls = sumOf(callees, ({ count }) => Number(count));
  return [
    functionHeading(names, name),
    places.length > 0 &&
      element("h4", data.probeBased ? "Samples by probe" : "Samples by line, from the function's first"),
    longList(places, ({ place, count }) => barLine(place, formatCount(count), Number(count) / self), 10),
    callees.length > 0 && element("h4", "Calls"),
    longList(callees, (callee) =>
      barLine(names.label(callee.name), formatShortCount(callee.count), Number(callee.count) / calls),
    ),
  ];
}
