import type { Count, InstrumentationData, InstrumentedFunction, NamedCount, NameIndex } from "../../src/page-data.js";
import { largestOf, sumOf } from "../collections.js";
import { type Child, element } from "../dom.js";
import { counted, formatCount, formatShare } from "../format.js";
import type { NameList } from "../names.js";
import type { Query } from "../query.js";
import type { View } from "../view.js";
import { Choice } from "../widgets/choice.js";
import { type Column, nameColumn, numberColumn, shareColumn, widthFor } from "../widgets/columns.js";
import { barLine, type Fact, functionHeading, functionList, longList, panel, tiles } from "../widgets/layout.js";
import { Table } from "../widgets/table.js";
import { concentrationPanel } from "./concentration.js";

interface FunctionRow extends InstrumentedFunction {
  readonly largest: Count;
  readonly executed: number;
}

interface CallRow {
  readonly caller: InstrumentedFunction;
  readonly site: number;
  readonly targets: readonly NamedCount[];
  readonly calls: number;
}

type FunctionTest = (row: FunctionRow) => boolean;
type LinkedList = (title: string, entries: readonly NamedCount[]) => Child;

export function instrumentationView(data: InstrumentationData, names: NameList): View {
  const functions = data.functions.map(functionRow);
  const calls = data.functions.flatMap(callRows);
  const which = new Choice("Functions", filtersOf(data));
  const idOf = ({ name, hash }: InstrumentedFunction): string => `${names.key(name)}.${hash.slice(-6)}`;
  const linkedList: LinkedList = (title, entries) =>
    functionList(title, entries, names, (wanted) => {
      const row = functions.find(({ name }) => name === wanted);
      if (row) functionTable.goTo(idOf(row), which.keys);
    });
  const functionTable: Table<FunctionRow> = new Table<FunctionRow>({
    noun: "function",
    columns: functionColumns(data, names),
    sortBy: data.coverageOnly ? "Counters" : "Total",
    unlisted: data.functionCount - functions.length,
    id: idOf,
    detail: (row: FunctionRow): Child[] => functionDetail(row, data, names, linkedList),
  });
  const callTable = new Table({
    noun: "call site",
    columns: callColumns(calls, names),
    sortBy: "Calls",
    unlisted: data.callSiteCount - calls.length,
    id: (row: CallRow): string => `${idOf(row.caller)}.${row.site}`,
    detail: (row: CallRow): Child[] => [functionHeading(names, row.caller.name), targetList(row, linkedList)],
  });
  const concentration = data.coverageOnly || data.total === 0 ? undefined : concentrationPanel(data);
  requestAnimationFrame(() => concentration?.draw());
  return {
    subtitle: `Instrumentation profile, ${data.level}`,
    searchHint: "Search functions",
    parts: [
      tiles(factsOf(data)),
      concentration?.element,
      panel("Functions", [...functionTable.controls, which.element], functionTable.element),
      calls.length > 0 && panel("Indirect calls", callTable.controls, callTable.element),
    ],
    filters: [which],
    keys: which.keys,
    render(query: Query | undefined): void {
      const found = query && names.matching(query);
      const isFound = ({ name }: { name: NameIndex }): boolean => found?.[name] ?? true;
      functionTable.show(functions.filter(isFound).filter(which.value), functions.length);
      callTable.show(
        calls.filter((row) => isFound(row.caller) || row.targets.some(isFound)),
        calls.length,
      );
    },
  };
}

function functionRow(record: InstrumentedFunction): FunctionRow {
  const largest = record.counters.reduce((most, count) => (Number(count) > Number(most) ? count : most), 0);
  return { ...record, largest, executed: sumOf(record.counters, (count) => (count === 0 ? 0 : 1)) };
}

function callRows(caller: InstrumentedFunction): CallRow[] {
  return caller.callSites
    .map((targets, site) => ({ caller, site, targets, calls: sumOf(targets, ({ count }) => Number(count)) }))
    .filter(({ targets }) => targets.length > 0);
}

function filtersOf({ coverageOnly, hotCount }: InstrumentationData): Record<string, FunctionTest> {
  const isHot: FunctionTest = ({ largest }) => largest !== 0 && Number(largest) >= Number(hotCount);
  return {
    All: () => true,
    ...(coverageOnly ? {} : { Hot: isHot }),
    Ran: ({ executed }) => executed > 0,
    "Never ran": ({ executed }) => executed === 0,
  };
}

function factsOf(data: InstrumentationData): Fact[] {
  const ran = (part: number, whole: number): string => `${formatCount(part)} ran (${formatShare(part, whole)})`;
  const coverage: Fact[] = [
    ["Functions", formatCount(data.functionCount), ran(data.executedFunctions, data.functionCount)],
    ["Counters", formatCount(data.counterCount), ran(data.executedCounters, data.counterCount)],
  ];
  if (data.coverageOnly) return coverage;
  return [
    ...coverage,
    ["Total count", formatCount(data.total), "the sum of all counters"],
    [
      "Largest counter",
      formatCount(data.largest),
      `${formatShare(Number(data.largest), Number(data.total))} of the total`,
    ],
    ["Hot threshold", formatCount(data.hotCount), "counters from here up hold 99%"],
  ];
}

function functionColumns(data: InstrumentationData, names: NameList): Column<FunctionRow>[] {
  const count = (title: string, hint: string, of: (row: FunctionRow) => Count): Column<FunctionRow> =>
    numberColumn(
      title,
      hint,
      widthFor(
        title,
        largestOf(data.functions, ({ total }) => Number(total)),
      ),
      of,
    );
  const frequency: Column<FunctionRow>[] = [
    count("Total", "The sum of the function's counters", (row) => row.total),
    shareColumn("Share", "Its part of all counts", (row) => Number(row.total) / Number(data.total)),
    ...(data.entryFirst ? [count("Calls", "Its entry counter", (row) => row.counters[0] ?? 0)] : []),
    count("Largest", "Its largest counter", (row) => row.largest),
  ];
  return [
    nameColumn("Function", names, (row) => row.name),
    ...(data.coverageOnly ? [] : frequency),
    numberColumn("Counters", "How many counters it has", 8, (row) => row.counters.length),
    shareColumn("Ran", "The part of its counters that are not zero", (row) => row.executed / row.counters.length),
  ];
}

function callColumns(calls: readonly CallRow[], names: NameList): Column<CallRow>[] {
  return [
    nameColumn(
      "Caller",
      names,
      (row) => row.caller.name,
      (row) => element("span.muted", `#${row.site}`),
    ),
    numberColumn(
      "Calls",
      "Calls that the site recorded",
      widthFor(
        "Calls",
        largestOf(calls, (row) => row.calls),
      ),
      (row) => row.calls,
    ),
    numberColumn("Targets", "How many functions it called", 7, (row) => row.targets.length),
    shareColumn(
      "To top",
      "The part of its calls that went to one target",
      (row) => Number(row.targets[0].count) / row.calls,
    ),
    nameColumn("Top target", names, (row) => row.targets[0].name),
  ];
}

function functionDetail(row: FunctionRow, data: InstrumentationData, names: NameList, list: LinkedList): Child[] {
  const counterLine = ([index, count]: [number, Count]): HTMLElement => {
    const figure = data.coverageOnly ? (count === 0 ? "never ran" : "ran") : formatCount(count);
    return barLine(
      index === 0 && data.entryFirst ? "0 (entry)" : String(index),
      figure,
      Number(count) / Number(row.largest),
    );
  };
  return [
    functionHeading(names, row.name, `Hash ${row.hash}`),
    list("Called through a pointer by", row.callers ?? []),
    element("h4", `${counted(row.counters.length, "counter")}, ${formatCount(row.executed)} ran`),
    longList([...row.counters.entries()], counterLine, row.callSites.length > 0 ? 8 : 50),
    longList(callRows(row), (call) => element("div", targetList(call, list))),
  ];
}

function targetList({ site, targets }: CallRow, list: LinkedList): Child {
  return list(`Targets of indirect call #${site}`, targets);
}
