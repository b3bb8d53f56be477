// A profile with no contexts, by probes. It has a row for every inlinee of every sampled function, so each row is made
// in one go from columns, with no tree of counts in between.
import { U64Index } from "@profkit/primitives";
import {
  compareText,
  type FunctionSamples,
  type InlineeSamples,
  newFunction,
  newInlinee,
} from "@profkit/sample-format";
import type { FunctionRange, Functions } from "../binary/functions.js";
import { groupRows } from "../binary/groups.js";
import { ENTRY_INDEX, type Probes } from "../binary/probes.js";
import { lineOf, type Site, siteOf } from "../binary/site.js";
import { Counts, exactCount } from "./counts.js";
import type { ProfileOptions } from "./options.js";
import type { PairCounts, Traffic } from "./traffic.js";

interface Call {
  readonly site: Site;
  readonly callee: string;
  readonly count: number;
}

const ROOT = 0;

/** Each probe of the `listed` functions gets a count, since a count of 0 is cold, and none is unknown. */
export function countProbes(
  functions: Functions,
  probes: Probes,
  { ranges, branches }: Traffic,
  listed: Iterable<FunctionRange>,
  { totalsFromCounts }: ProfileOptions,
): FunctionSamples[] {
  const copies = new Copies(probes);
  const counts = countsByRow(probes, ranges);
  const copyOfRow = copiesByRow(probes, copies, counts, listed);
  const calls = callsByCopy(functions, probes, copies, branches);
  const { starts, rows } = groupRows(copyOfRow, copies.length);

  function countsOf(copy: number): Counts {
    const own = new Counts();
    for (let at = starts[copy]; at < starts[copy + 1]; at++) {
      const site = probes.site[rows[at]];
      const count = counts[rows[at]];
      own.add(site, count);
      own.total += count;
      if (lineOf(site) === ENTRY_INDEX) own.head += count;
    }
    const made = calls.get(copy);
    if (made) for (const { site, callee, count } of made) own.addTarget(site, callee, count);
    if (copies.parent[copy] === ROOT) own.raiseCallsToTargets();
    if (totalsFromCounts) own.total = own.bodyTotal;
    own.checksum = probes.checksums[copies.function[copy]] as bigint;
    return own;
  }

  return entriesOf(copies, probes.names, countsOf);
}

/** Numbers the copies of functions in the profile. Nodes of the inline tree that have one place in it share a copy. */
class Copies {
  // Each comes after its parent.
  readonly parent = [ROOT];
  readonly function = [0];
  readonly callIndex = [0];
  private readonly probes: Probes;
  private readonly ofNode: Uint32Array;
  /** By function: one that stands for all of its name. */
  private readonly namesakes: readonly number[];
  private readonly callees = new U64Index();
  private readonly rows: U64Index;

  constructor(probes: Probes) {
    const byName = new Map(probes.names.map((name, row) => [name, row]));
    this.probes = probes;
    this.ofNode = new Uint32Array(probes.tree.length);
    this.namesakes = probes.names.map((name) => byName.get(name) as number);
    this.rows = new U64Index(probes.tree.length);
  }

  get length(): number {
    return this.parent.length;
  }

  of(node: number): number {
    return this.ofNode[node] || this.add(node);
  }

  private add(node: number): number {
    const { tree } = this.probes;
    const callIndex = siteOf(tree.callIndex[node], 0);
    const parent = callIndex === 0 ? ROOT : this.of(tree.parent[node]);
    const callee = this.callees.add(this.namesakes[tree.function[node]], callIndex, this.callees.size);
    const copy = this.rows.add(parent, callee, this.length);
    if (copy === this.length) {
      this.parent.push(parent);
      this.function.push(tree.function[node]);
      this.callIndex.push(callIndex);
    }
    this.ofNode[node] = copy;
    return copy;
  }
}

function countsByRow(probes: Probes, ranges: PairCounts): Float64Array {
  const counts = new Float64Array(probes.length + 1);
  ranges.visit((start, last, count) => {
    counts[probes.firstFrom(start)] += count;
    counts[probes.firstFrom(last + 1)] -= count;
  });
  for (let row = 1; row < probes.length; row++) counts[row] += counts[row - 1];
  return counts;
}

/** A probe that is left out belongs to the root. */
function copiesByRow(
  probes: Probes,
  copies: Copies,
  counts: Float64Array,
  listed: Iterable<FunctionRange>,
): Uint32Array {
  const isListed = new Uint8Array(probes.length);
  for (const { start, end } of listed) isListed.fill(1, probes.firstFrom(start), probes.firstFrom(end));
  const copyOfRow = new Uint32Array(probes.length);
  for (let row = 0; row < probes.length; row++) {
    if (isListed[row] || counts[row] !== 0) copyOfRow[row] = copies.of(probes.node[row]);
  }
  return copyOfRow;
}

function callsByCopy(functions: Functions, probes: Probes, copies: Copies, branches: PairCounts): Map<number, Call[]> {
  const calls = new Map<number, Call[]>();
  branches.visit((source, target, count) => {
    const row = probes.callRowAt(source);
    const callee = row === undefined ? undefined : functions.enteredAt(target);
    if (row === undefined || !callee) return;
    const copy = copies.of(probes.node[row]);
    const call = { site: siteOf(lineOf(probes.site[row]), 0), callee: probes.nameOf(callee), count };
    if (!calls.get(copy)?.push(call)) calls.set(copy, [call]);
  });
  return calls;
}

function entriesOf(copies: Copies, names: readonly string[], countsOf: (copy: number) => Counts): FunctionSamples[] {
  const { starts, rows: children } = groupRows(Uint32Array.from(copies.parent), copies.length);
  const totals = new Float64Array(copies.length);
  const inlinees = new Array<InlineeSamples>(copies.length);
  const entries: FunctionSamples[] = [];

  function addRow(copy: number): void {
    const counts = countsOf(copy);
    const name = names[copies.function[copy]];
    const isTopLevel = copies.parent[copy] === ROOT;
    counts.total += totals[copy];
    totals[copies.parent[copy]] += counts.total;
    const row = counts.fill(isTopLevel ? newFunction(name) : newInlinee(name, copies.callIndex[copy], 0));
    if (starts[copy] < starts[copy + 1]) row.inlinees = inlineesOf(copy);
    if ("head" in row) entries.push(Object.assign(row, { head: exactCount(counts.head) }));
    else inlinees[copy] = row;
  }

  function inlineesOf(copy: number): InlineeSamples[] {
    const own = new Array<InlineeSamples>(starts[copy + 1] - starts[copy]);
    let isSorted = true;
    for (let index = 0; index < own.length; index++) {
      own[index] = inlinees[children[starts[copy] + index]];
      if (index > 0 && own[index - 1].line >= own[index].line) isSorted = false;
    }
    return isSorted ? own : own.sort(byCallSite);
  }

  for (let copy = copies.length - 1; copy > ROOT; copy--) addRow(copy);
  return entries.reverse();
}

function byCallSite(a: InlineeSamples, b: InlineeSamples): number {
  return a.line - b.line || compareText(a.name, b.name);
}
