import { U64_MAX } from "@profkit/primitives";
import type { InstrProfile, TemporalTrace } from "../profile.js";
import type { WarningOptions } from "../warnings.js";

/** Keeps a fair sample of all the traces seen. It is seeded, so the same inputs give the same sample. */
export class TraceSample {
  streamSize = 0;
  private readonly kept: { trace: TemporalTrace; priority: number }[] = [];
  private random = 0x9e3779b9;
  private readonly maxTraces: number;
  private readonly maxLength: number;

  constructor(maxTraces: number, maxLength: number) {
    this.maxTraces = maxTraces;
    this.maxLength = maxLength;
  }

  get traces(): TemporalTrace[] {
    return this.kept.map(({ trace }) => trace);
  }

  add(
    { traces, traceStreamSize }: Pick<InstrProfile, "traces" | "traceStreamSize">,
    weight: bigint,
    options: WarningOptions,
  ): void {
    const seen = Math.max(traceStreamSize, traces.length);
    this.streamSize = Math.min(this.streamSize + seen, Number.MAX_SAFE_INTEGER);
    for (const trace of traces) {
      if (trace.nameHashes.length > this.maxLength) {
        options.onWarning?.({ code: "data-dropped", message: `a trace is cut to ${this.maxLength} functions` });
      }
      const nameHashes = trace.nameHashes.slice(0, this.maxLength);
      const weighted = trace.weight * weight;
      // Weighted reservoir sampling: a trace from a sample stands for its share of the stream.
      const priority = this.nextRandom() ** (traces.length / seen);
      if (nameHashes.length > 0) {
        this.kept.push({ trace: { weight: weighted > U64_MAX ? U64_MAX : weighted, nameHashes }, priority });
      }
      if (this.kept.length > this.maxTraces) this.dropLowest(options);
    }
  }

  private dropLowest(options: WarningOptions): void {
    const { kept } = this;
    const lowest = kept.reduce((best, { priority }, index) => (priority < kept[best].priority ? index : best), 0);
    kept.splice(lowest, 1);
    options.onWarning?.({ code: "data-dropped", message: `only a sample of ${this.maxTraces} traces is kept` });
  }

  private nextRandom(): number {
    this.random ^= this.random << 13;
    this.random ^= this.random >>> 17;
    this.random ^= this.random << 5;
    return (this.random >>> 0) / 2 ** 32;
  }
}
