/** Counts of pairs of code offsets, as columns. A pair may come more than once. */
export class PairCounts {
  readonly from: number[] = [];
  readonly to: number[] = [];
  readonly count: number[] = [];

  add(from: number, to: number, count: number): void {
    this.from.push(from);
    this.to.push(to);
    this.count.push(count);
  }

  visit(see: (from: number, to: number, count: number) => void): void {
    for (let row = 0; row < this.count.length; row++) see(this.from[row], this.to[row], this.count[row]);
  }
}

/** What ran under one stack of callers. */
export class Traffic {
  /** Runs of code with no taken branch, from the first instruction to the last. */
  readonly ranges = new PairCounts();
  /** The source is `EXTERNAL` for a branch that came from another file. */
  readonly branches = new PairCounts();
  /** The code offsets of the calls, outermost first. */
  readonly calls: readonly number[];

  constructor(calls: readonly number[] = []) {
    this.calls = calls;
  }
}

/** All that ran in one binary. */
export interface BinaryTraffic {
  /** Without contexts there is one. */
  readonly contexts: readonly Traffic[];
  readonly hasContexts: boolean;
  /** Whether the counts were worked out from bare addresses. */
  readonly isEstimate: boolean;
  /** Those addresses, each as a range of one instruction. */
  readonly addresses?: readonly Traffic[];
}

/** Each offset of either end of a branch, or of a range's start. */
export function countedOffsets(contexts: readonly Traffic[]): Set<number> {
  const offsets = new Set<number>();
  for (const { ranges, branches } of contexts) {
    for (const column of [ranges.from, branches.from, branches.to]) {
      for (let row = 0; row < column.length; row++) offsets.add(column[row]);
    }
  }
  return offsets;
}

export function callOffsets(contexts: readonly Traffic[]): Set<number> {
  const offsets = new Set<number>();
  for (const { calls } of contexts) for (let row = 0; row < calls.length; row++) offsets.add(calls[row]);
  return offsets;
}
