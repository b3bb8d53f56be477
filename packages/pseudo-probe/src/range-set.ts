import { compareU64, partitionPoint } from "@profkit/primitives";

/** The addresses from `start` up to, but without, `end`. */
export interface AddressRange {
  readonly start: bigint;
  readonly end: bigint;
}

/** Address ranges, to test other ranges against. */
export class RangeSet {
  readonly #starts: bigint[] = [];
  // The furthest end of this range and all before it.
  readonly #reaches: bigint[] = [];

  constructor(ranges: Iterable<AddressRange>) {
    let reach = 0n;
    for (const { start, end } of [...ranges].sort((a, b) => compareU64(a.start, b.start))) {
      if (end <= start) continue;
      if (end > reach) reach = end;
      this.#starts.push(start);
      this.#reaches.push(reach);
    }
  }

  /** Whether it has any address from `first` to `last`, both included. */
  touches(first: bigint, last: bigint): boolean {
    const count = partitionPoint(this.#starts.length, (i) => this.#starts[i] <= last);
    return count > 0 && this.#reaches[count - 1] > first;
  }
}
