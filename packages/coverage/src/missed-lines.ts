import { StoredFunction, summarizeGroups } from "./functions.js";
import { rangesOfLines } from "./line-ranges.js";
import type { MissedLines, Tally } from "./model.js";
import type { Store } from "./store.js";
import { unitedLines } from "./union.js";

/** The lines that a group adds to its file's missed lines, if any. */
export function missedLinesOfGroup(store: Store, group: Uint32Array, isUnion: boolean): MissedLines[] {
  const { covered, total } = summarizeGroups(store, group).lines;
  if (covered === total && (!isUnion || group.length === 1)) return [];
  const best = isUnion ? group[0] : instantiationWith(store, group, (lines) => lines.covered === covered);
  const ran = unitedLines(store, isUnion ? group : Uint32Array.of(best));
  const missed = [...ran.keys()].filter((line) => !ran.get(line));
  if (!isUnion) {
    // The total is that of the longest instantiation, which may have lines that the best one lacks.
    const longest = instantiationWith(store, group, (lines) => lines.total === total);
    const extra = [...unitedLines(store, Uint32Array.of(longest)).keys()].filter((line) => !ran.has(line));
    for (const line of extra.slice(0, total - ran.size)) missed.push(line);
  }
  return missed.length > 0 ? [{ function: new StoredFunction(store, best), lines: rangesOfLines(missed) }] : [];
}

function instantiationWith(store: Store, group: Uint32Array, test: (lines: Tally) => boolean): number {
  return group.find((func) => test(summarizeGroups(store, Uint32Array.of(func)).lines)) as number;
}
