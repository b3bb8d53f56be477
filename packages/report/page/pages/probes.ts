import type { Breakdown, Inlinee, NameIndex, ProbeData } from "../../src/page-data.js";
import { sumOf } from "../collections.js";
import { type Child, element, withAttributes } from "../dom.js";
import { counted, formatBytes, formatCount, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import type { Query } from "../query.js";
import type { View } from "../view.js";
import { type Column, nameColumn, numberColumn, shareColumn } from "../widgets/columns.js";
import {
  barLine,
  type Fact,
  functionHeading,
  functionList,
  longList,
  panel,
  tiles,
  withBar,
} from "../widgets/layout.js";
import { Table } from "../widgets/table.js";
import { Forest } from "./inline-forest.js";

// A tree or a branch this small starts unfolded.
const UNFOLDED_NODES = 40;

export function probeView(data: ProbeData, names: NameList): View {
  const forest = new Forest(data.forest);
  const { inlinees, probeBytes } = data;
  // The parts of a split function have one name.
  const firstParts = new Map(forest.roots.toReversed().map((root) => [data.forest.names[root], root]));
  const idOf = (root: number): string => {
    const name = data.forest.names[root];
    return firstParts.get(name) === root ? names.key(name) : `${names.key(name)}.${root}`;
  };
  const functionTable = new Table({
    noun: "function",
    columns: functionColumns(forest, names, probeBytes),
    sortBy: "Bytes",
    unlisted: data.functionCount - forest.roots.length,
    id: idOf,
    detail: (root: number): Child[] => treeDetail(forest, root, names),
  });
  const inlineeTable = new Table({
    noun: "inlined function",
    columns: inlineeColumns(names, probeBytes),
    sortBy: "Bytes",
    unlisted: data.inlinedFunctionCount - inlinees.length,
    id: (row: Inlinee): string => names.key(row.name),
    detail: (row: Inlinee): Child[] => inlineeDetail(forest, row, names, (host) => functionTable.goTo(names.key(host))),
  });
  return {
    subtitle: "Pseudo probes",
    searchHint: "Search functions",
    parts: [
      tiles(factsOf(data)),
      panel("Where the bytes go", [], element("div.breakdowns", ...data.breakdowns.map(breakdownList))),
      panel("Functions", functionTable.controls, functionTable.element),
      inlinees.length > 0 && panel("Inlined functions", inlineeTable.controls, inlineeTable.element),
    ],
    filters: [],
    keys: [],
    render(query: Query | undefined): void {
      const found = query && names.matching(query);
      functionTable.show(
        forest.roots.filter((root) => found?.[data.forest.names[root]] ?? true),
        forest.roots.length,
      );
      inlineeTable.show(
        inlinees.filter(({ name }) => found?.[name] ?? true),
        inlinees.length,
      );
    },
  };
}

function factsOf({ probeBytes, descriptorBytes, functionCount, inlineeCount, probeCount }: ProbeData): Fact[] {
  const each = (amount: number, among: number): string => (amount / Math.max(among, 1)).toFixed(1);
  return [
    ["Probe sections", formatBytes(probeBytes + descriptorBytes), "probes and descriptors"],
    ["Probes", formatCount(probeCount), `${each(probeBytes, probeCount)} bytes each, with their records`],
    ["Functions", formatCount(functionCount), `${each(probeCount, functionCount)} probes each`],
    ["Inlined copies", formatCount(inlineeCount), `${each(inlineeCount, functionCount)} in each function`],
  ];
}

function breakdownList({ title, unit, parts }: Breakdown): HTMLElement {
  const format = unit === "bytes" ? formatBytes : formatCount;
  const whole = sumOf(parts, ([, amount]) => amount);
  const lines = parts.map(([label, amount]) =>
    barLine(label, `${format(amount)} · ${formatShare(amount, whole)}`, amount / whole),
  );
  return element("div", element("h4", `${title}: ${format(whole)}`), ...lines);
}

function functionColumns(forest: Forest, names: NameList, probeBytes: number): Column<number>[] {
  return [
    nameColumn("Function", names, (root) => forest.columns.names[root]),
    numberColumn(
      "Bytes",
      "Its record, with all that is inlined into it",
      9,
      (root) => forest.totalBytes[root],
      formatBytes,
    ),
    shareColumn("Share", "Its part of the probe section", (root) => forest.totalBytes[root] / probeBytes),
    numberColumn("Probes", "With those of its inlinees", 7, (root) => forest.totalProbes[root]),
    numberColumn("Inlinees", "The copies of functions inlined into it", 8, (root) => forest.columns.sizes[root] - 1),
    numberColumn("Depth", "The deepest level of inlining", 5, (root) => forest.heights[root]),
  ];
}

function inlineeColumns(names: NameList, probeBytes: number): Column<Inlinee>[] {
  return [
    nameColumn("Function", names, (row) => row.name),
    numberColumn("Bytes", "All its inlined copies, without their inlinees", 9, (row) => row.bytes, formatBytes),
    shareColumn("Share", "Its part of the probe section", (row) => row.bytes / probeBytes),
    numberColumn("Copies", "How often it was inlined", 8, (row) => row.copies),
  ];
}

function treeDetail(forest: Forest, root: number, names: NameList): Child[] {
  const { columns, totalBytes, totalProbes } = forest;
  const branches = (parent: number): HTMLElement =>
    longList(
      forest.children(parent).sort((a, b) => totalBytes[b] - totalBytes[a]),
      branch,
    );

  function branch(node: number): HTMLElement {
    const line = element(
      "div.line",
      element("span.muted", `@${columns.callSites[node]}`),
      names.label(columns.names[node]),
      element("span.figure", formatBytes(totalBytes[node])),
    );
    const title = `${counted(totalProbes[node], "probe")}, ${formatCount(columns.probes[node])} its own`;
    withBar(withAttributes(line, { title }), totalBytes[node] / totalBytes[root]);
    if (columns.sizes[node] === 1) return element("div.leaf", line);
    const details = element("details.branch", element("summary", line));
    details.addEventListener("toggle", () => details.append(branches(node)), { once: true });
    details.toggleAttribute("open", columns.sizes[root] <= UNFOLDED_NODES);
    return details;
  }

  return [
    functionHeading(names, columns.names[root], `${counted(columns.probes[root], "probe")} of its own`),
    element("h4", columns.sizes[root] > 1 ? "Inline tree, with each call's probe" : "Nothing is inlined into it"),
    branches(root),
  ];
}

function inlineeDetail(forest: Forest, row: Inlinee, names: NameList, onPress: (host: NameIndex) => void): Child[] {
  const hosts = forest.hostsOf(row.name);
  const listed = hosts.length < row.hosts ? `, of which this page lists ${formatCount(hosts.length)}` : "";
  const title = `Copies in ${counted(row.hosts, "function")}${listed}`;
  return [functionHeading(names, row.name), functionList(title, hosts, names, onPress) || element("h4", title)];
}
