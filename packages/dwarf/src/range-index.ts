import { FormatError, partitionPoint } from "@profkit/primitives";

const MAX_RANGES = 2 ** 25;
// Sorting costs about as much as this many scans, and most indexes are asked less often.
const SCANS_BEFORE_SORTING = 200;

/** Maps addresses to values. Ranges may overlap: the one added last wins. Add them all before the first look-up. */
export class RangeIndex {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly values: number[] = [];
  private scansLeft = SCANS_BEFORE_SORTING;
  /** Every start and end, rising, and the value from each to the next. */
  private pieces: { readonly bounds: Float64Array; readonly values: Int32Array } | undefined;

  get size(): number {
    return this.values.length;
  }

  add(start: number, end: number, value: number): void {
    if (!(start < end)) return;
    if (this.size === MAX_RANGES) {
      throw new FormatError({ code: "limit", message: `one unit has more than ${MAX_RANGES} address ranges` });
    }
    this.starts.push(start);
    this.ends.push(end);
    this.values.push(value);
  }

  /** The value at an address, or -1. */
  find(pc: number): number {
    if (this.scansLeft-- > 0) return this.scan(pc);
    this.pieces ??= this.cutIntoPieces();
    const { bounds, values } = this.pieces;
    const piece = lastAtMost(bounds, 0, bounds.length, pc);
    return piece < 0 ? -1 : values[piece];
  }

  private scan(pc: number): number {
    const { starts, ends } = this;
    for (let range = starts.length - 1; range >= 0; range--) {
      if (starts[range] <= pc && pc < ends[range]) return this.values[range];
    }
    return -1;
  }

  // Paints the ranges from last to first. `unpainted` links past finished pieces, so each is painted once.
  private cutIntoPieces(): { bounds: Float64Array; values: Int32Array } {
    const bounds = sortedBounds(this.starts, this.ends);
    const values = new Int32Array(bounds.length).fill(-1);
    const unpainted = new Int32Array(bounds.length);
    for (let piece = 0; piece < bounds.length; piece++) unpainted[piece] = piece;
    for (let range = this.size - 1; range >= 0; range--) {
      let piece = followLinks(unpainted, lastAtMost(bounds, 0, bounds.length, this.starts[range]));
      for (; bounds[piece] < this.ends[range]; piece = followLinks(unpainted, piece)) {
        values[piece] = this.values[range];
        unpainted[piece] = piece + 1;
      }
    }
    return { bounds, values };
  }
}

/** The last index from `from` up to `to` whose value is at most `pc`, or `from - 1`. */
export function lastAtMost(rising: ArrayLike<number>, from: number, to: number, pc: number): number {
  return from + partitionPoint(to - from, (row) => rising[from + row] <= pc) - 1;
}

function sortedBounds(starts: readonly number[], ends: readonly number[]): Float64Array {
  const bounds = new Float64Array(2 * starts.length);
  bounds.set(starts);
  bounds.set(ends, starts.length);
  bounds.sort();
  let count = 0;
  for (let i = 0; i < bounds.length; i++) {
    if (count === 0 || bounds[i] !== bounds[count - 1]) bounds[count++] = bounds[i];
  }
  return bounds.subarray(0, count);
}

function followLinks(links: Int32Array, from: number): number {
  let at = from;
  while (links[at] !== at) {
    links[at] = links[links[at]];
    at = links[at];
  }
  return at;
}
