// Figures over the union of a template's instantiations: what any of them ran has run.
import { BRANCH, CODE, CONDITION, EXPANSION, type StoredRegion } from "@profkit/coverage-mapping/internal";
import { EXCLUDED } from "./constants.js";
import { FALSE_FOLDED, TRUE_FOLDED } from "./flags.js";
import { summarizeGroups } from "./functions.js";
import type { Summary, Tally } from "./model.js";
import { FUNC, type Store } from "./store.js";
import { StoredViews } from "./views.js";

/** Things that can run, each under a key that is the same in all instantiations, and whether they did. */
class Outcomes<Key> extends Map<Key, boolean> {
  add(key: Key, ran: boolean): void {
    this.set(key, ran || this.get(key) === true);
  }

  get tally(): Tally {
    return { covered: [...this.values()].filter((ran) => ran).length, total: this.size };
  }
}

/** The figures of one group. */
export function summarizeUnion(store: Store, group: Uint32Array): Summary {
  const best = summarizeGroups(store, group);
  if (group.length === 1) return best;
  const regions = new Outcomes<string>();
  const branches = new Outcomes<string>();
  const conditions = new Outcomes<string>();
  for (const func of group) {
    for (const [key, region] of keyedRegions(store, func)) {
      if (region.kind === CODE) regions.add(key, region.count > 0n);
      else addBranch(branches, key, region);
    }
    for (const decision of store.decisionsInPart(store.field(func, FUNC.body))) {
      for (const [index, { folded, pair }] of decision.conditions.entries()) {
        if (!folded) conditions.add(`${decision.line}:${decision.column} ${index}`, pair !== undefined);
      }
    }
  }
  const lines = unitedLines(store, group).tally;
  return { ...best, lines, regions: regions.tally, branches: branches.tally, mcdc: conditions.tally };
}

/** Whether each line of a group ran. */
export function unitedLines(store: Store, group: Uint32Array): Outcomes<number> {
  const bodies = group.map((func) => store.field(func, FUNC.body));
  const { lines, counts } = new StoredViews(store, bodies).lines;
  const outcomes = new Outcomes<number>();
  for (let row = 0; row < lines.length; row++) outcomes.add(lines[row], counts[row] > 0n);
  return outcomes;
}

/** The branch outcomes of some functions by line. Those inside a macro belong to the line that uses it. */
export function branchesByLine(store: Store, functions: Uint32Array): Map<number, Tally> {
  const byLine = new Map<number, Outcomes<string>>();
  for (const func of functions) {
    for (const [key, region] of keyedRegions(store, func)) {
      if (region.kind === CODE) continue;
      const line = Number.parseInt(key, 10);
      if (!byLine.has(line)) byLine.set(line, new Outcomes());
      addBranch(byLine.get(line) as Outcomes<string>, key, region);
    }
  }
  return new Map(Array.from(byLine, ([line, outcomes]) => [line, outcomes.tally]));
}

function addBranch(outcomes: Outcomes<string>, key: string, { flags, count, falseCount }: StoredRegion): void {
  if (!(flags & TRUE_FOLDED)) outcomes.add(`${key} true`, count > 0n);
  if (!(flags & FALSE_FOLDED)) outcomes.add(`${key} false`, falseCount > 0n);
}

/** A function's code regions and branches. A key begins with the line in the body, and tells equal ranges apart. */
function* keyedRegions(store: Store, func: number): Generator<[string, StoredRegion]> {
  const regions = store.regionsOf(func);
  const sites = new Map(regions.filter(({ kind }) => kind === EXPANSION).map((site) => [site.target, site]));
  const keyOf = ({ part, line, column, endLine, endColumn }: StoredRegion): string => {
    const site = sites.get(part);
    return `${site ? keyOf(site) : ""}${line}:${column}-${endLine}:${endColumn} `;
  };
  const seen = new Map<string, number>();
  for (const region of regions) {
    if (region.flags & EXCLUDED || ![CODE, BRANCH, CONDITION].includes(region.kind)) continue;
    const key = keyOf(region) + (region.kind === CODE ? "code" : "branch");
    seen.set(key, (seen.get(key) ?? 0) + 1);
    yield [`${key} ${seen.get(key)}`, region];
  }
}
