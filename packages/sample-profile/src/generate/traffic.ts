import { FormatError, U64Index } from "@profkit/primitives";

/** Counts of pairs of code offsets, as columns. */
export class PairCounts {
  readonly from: number[] = [];
  readonly to: number[] = [];
  readonly count: number[] = [];
  private readonly rows = new U64Index();

  add(from: number, to: number, count: number): void {
    const row = this.rows.add(from, to, this.count.length);
    if (row < this.count.length) {
      this.count[row] += count;
    } else {
      this.from.push(from);
      this.to.push(to);
      this.count.push(count);
    }
  }

  forEach(visit: (from: number, to: number, count: number) => void): void {
    for (let row = 0; row < this.count.length; row++) visit(this.from[row], this.to[row], this.count[row]);
  }
}

/** What ran under one stack of callers. */
export class Traffic {
  /** Runs of code with no taken branch, from the first instruction to the last. */
  readonly ranges = new PairCounts();
  readonly branches = new PairCounts();
  /** The code offsets of the calls, outermost first. */
  readonly calls: readonly number[];

  constructor(calls: readonly number[] = []) {
    this.calls = calls;
  }
}

/** A count that was added up as a `number`, which is exact only so far. */
export function exactCount(count: number): bigint {
  if (Number.isSafeInteger(count)) return BigInt(count);
  throw new FormatError({ code: "limit", message: "a count passes 2^53" });
}
