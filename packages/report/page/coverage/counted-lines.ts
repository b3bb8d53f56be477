import { type Decision, HAS_COUNT, IS_GAP, IS_PARTLY_RUN, IS_REGION_ENTRY } from "@profkit/coverage";
import { partitionPoint } from "@profkit/primitives";
import { groupBy } from "../collections.js";
import { type Branch, branchesOf, type MacroUse, macroUsesOf } from "./branches.js";
import { decisionsOf } from "./decisions.js";
import type { FileData, ViewRef } from "./file-data.js";

export type LineState = "run" | "partly" | "missed";

/** A stretch of a line, from its column to that of the next. */
export interface Stretch {
  readonly column: number;
  /** Undefined for what is not code. */
  readonly count?: bigint;
  /** Whether the preprocessor left it out. */
  readonly isSkipped: boolean;
}

/** What one view says about each line. */
export class CountedLines {
  readonly branches: ReadonlyMap<number, readonly Branch[]>;
  readonly macroUses: ReadonlyMap<number, readonly MacroUse[]>;
  readonly decisions: ReadonlyMap<number, readonly Decision[]>;
  private readonly rows = new Map<number, number>();

  constructor(
    file: FileData,
    private readonly view: ViewRef,
  ) {
    const { starts, lines } = view.views.lines;
    for (let row = starts[view.index]; row < starts[view.index + 1]; row++) this.rows.set(lines[row], row);
    this.branches = byLine(branchesOf([view]));
    this.macroUses = byLine(macroUsesOf(file, [view]));
    this.decisions = byLine(decisionsOf([view]));
  }

  /** The lines that have a count, in order. */
  get counted(): number[] {
    return [...this.rows.keys()];
  }

  /** The first and the last line that a segment starts on. */
  get extent(): [first: number, last: number] {
    const { starts, lines } = this.view.views.segments;
    return [lines[starts[this.view.index]], lines[starts[this.view.index + 1] - 1]];
  }

  countOf(line: number): bigint | undefined {
    return this.view.views.lines.counts[this.rows.get(line) ?? -1];
  }

  stateOf(line: number): LineState | undefined {
    const row = this.rows.get(line);
    if (row === undefined) return undefined;
    const { counts, flags } = this.view.views.lines;
    return counts[row] === 0n ? "missed" : flags[row] & IS_PARTLY_RUN ? "partly" : "run";
  }

  stretchesOf(line: number): Stretch[] {
    const { starts, lines, columns, counts, flags } = this.view.views.segments;
    const [start, end] = starts.subarray(this.view.index);
    const first = start + partitionPoint(end - start, (row) => lines[start + row] < line);
    const stretches: Stretch[] = [];
    // The segment before the line's first reaches into it.
    for (let row = Math.max(first - 1, start); row < end && lines[row] <= line; row++) {
      stretches.push({
        column: lines[row] < line ? 1 : columns[row],
        count: (flags[row] & (HAS_COUNT | IS_GAP)) === HAS_COUNT ? counts[row] : undefined,
        isSkipped: (flags[row] & (HAS_COUNT | IS_REGION_ENTRY)) === IS_REGION_ENTRY,
      });
    }
    return stretches;
  }
}

function byLine<Item extends { line: number; column: number }>(items: readonly Item[]): Map<number, Item[]> {
  return groupBy(
    items.toSorted((a, b) => a.line - b.line || a.column - b.column),
    ({ line }) => line,
  );
}
