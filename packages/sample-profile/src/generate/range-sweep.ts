import type { Code, Span } from "../binary/code.js";
import type { PairCounts } from "./traffic.js";

/** How often the instructions of a span ran. */
export interface SpanCounts {
  readonly largest: number;
  readonly overInstructions: number;
  /** The sum with each instruction counted once for each of its bytes. */
  readonly overBytes: number;
}

const NEVER: SpanCounts = { largest: 0, overInstructions: 0, overBytes: 0 };

/** Adds up ranges that overlap, for spans of code that are asked about in rising order. */
export class RangeSweep {
  private readonly code: Code;
  /** By how much the count changes at an offset. */
  private readonly steps = new Map<number, number>();
  private readonly offsets: Int32Array;
  private next = 0;
  private count = 0;

  constructor(code: Code, ranges: PairCounts) {
    const { steps } = this;
    ranges.visit((start, last, count) => {
      steps.set(start, (steps.get(start) ?? 0) + count);
      steps.set(last + 1, (steps.get(last + 1) ?? 0) - count);
    });
    this.code = code;
    this.offsets = Int32Array.from(steps.keys()).sort();
  }

  measure({ start, end }: Span): SpanCounts {
    if (this.countAt(start) === 0 && !(this.offsets[this.next] < end)) return NEVER;
    const { code } = this;
    const counts = { ...NEVER };
    for (let offset = start; offset < end; ) {
      const length = code.lengthAt(offset);
      const count = code.isInstruction(offset) ? this.countAt(offset) : 0;
      counts.largest = Math.max(counts.largest, count);
      counts.overInstructions += count;
      counts.overBytes += count * length;
      offset += length;
    }
    return counts;
  }

  private countAt(offset: number): number {
    const { offsets } = this;
    while (this.next < offsets.length && offsets[this.next] <= offset) {
      this.count += this.steps.get(offsets[this.next++]) ?? 0;
    }
    return this.count;
  }
}
