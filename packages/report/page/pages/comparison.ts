import type { ComparisonData, Mover, NameIndex } from "../../src/page-data.js";
import { sumOf } from "../collections.js";
import type { Child } from "../dom.js";
import { formatCount, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import type { Query } from "../query.js";
import { type View, ZOOM_KEYS } from "../view.js";
import { Choice } from "../widgets/choice.js";
import { type Fact, panel, tiles } from "../widgets/layout.js";
import { Table } from "../widgets/table.js";
import { DifferentialGraph } from "./differential-graph.js";
import { placeOf } from "./heap-sites.js";
import { moverColumns, moverDetail } from "./movers.js";
import { Scale } from "./scale.js";

const KINDS = { instrumentation: "Instrumentation", sample: "Sample", heap: "Heap" };

export function comparisonView(data: ComparisonData, names: NameList): View {
  const { movers, profileKind } = data;
  const isHeap = profileKind === "heap";
  // A heap is compared in bytes. Counts and samples grow with a run's length, so they are compared as shares.
  const scales = data.measures.map((measure, index) => new Scale(measure, index, !isHeap));
  const statuses = [...new Set(movers.map(({ status }) => status))].sort();
  const which = new Choice<Mover["status"] | undefined>(
    "Status",
    { All: undefined, ...Object.fromEntries(statuses.map((one) => [one[0].toUpperCase() + one.slice(1), one])) },
    ZOOM_KEYS,
  );
  const graph = data.graph && new DifferentialGraph(data.graph, scales, names);
  const table = new Table({
    noun: isHeap ? "site" : "function",
    columns: moverColumns(movers, scales, names),
    sortBy: "Change",
    unlisted: data.unlisted,
    id: ({ name, place }: Mover): string => names.key(name) + (place ? `:${place.line}` : ""),
    detail: (mover: Mover): Child[] => moverDetail(mover, scales, names),
  });
  return {
    subtitle: `${KINDS[profileKind]} profiles, compared`,
    searchHint: isHeap ? "Search functions and files" : "Search functions",
    parts: [
      tiles(factsOf(data, scales)),
      graph?.element,
      panel(isHeap ? "Sites that changed" : "Movers", [...table.controls, which.element], table.element),
    ],
    filters: graph ? [which, graph.flame] : [which],
    keys: [...which.keys, ...(graph?.keys ?? [])],
    render(query: Query | undefined): void {
      const isFound = ({ name, place }: Mover): boolean =>
        !query || names.matches(query, name, place && placeOf(place));
      const found = movers.filter(isFound);
      graph?.show(query && withNames(names.matching(query), found));
      table.show(
        found.filter(({ status }) => status === (which.value ?? status)),
        movers.length,
      );
    },
  };
}

/** The graph knows no files, so it takes the functions of the rows that a search finds by their file. */
function withNames(found: boolean[], rows: readonly { name: NameIndex }[]): boolean[] {
  for (const { name } of rows) found[name] = true;
  return found;
}

function factsOf({ movers, similarity, unchanged, unlisted }: ComparisonData, scales: readonly Scale[]): Fact[] {
  const statusFact = (label: string, status: Mover["status"], side: "older" | "newer"): Fact => {
    const rows = movers.filter((mover) => mover.status === status);
    const amount = scales[0].describe(
      sumOf(rows, (row) => scales[0].of(row[side])),
      side,
    );
    return [label, formatCount(rows.length) + (unlisted > 0 ? " listed" : ""), amount];
  };
  const alike: Fact[] = similarity === undefined ? [] : [["Alike", formatShare(similarity), "by each count's share"]];
  return [
    ...alike,
    ...scales.map((scale) => scale.fact()),
    statusFact("Added", "added", "newer"),
    statusFact("Gone", "gone", "older"),
    ["Unchanged", formatCount(unchanged), `beside ${formatCount(movers.length + unlisted)} that changed`],
  ];
}
