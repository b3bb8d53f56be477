import type { ComparedMeasure, Count } from "../../src/page-data.js";
import { formatBytes, formatShare, formatShortCount } from "../format.js";
import type { Fact } from "../widgets/layout.js";

type Side = "older" | "newer";

/** One measure of a comparison: how its amounts compare, and how they read. */
export class Scale {
  readonly title: string;

  constructor(
    private readonly measure: ComparedMeasure,
    private readonly index: number,
    readonly byShare: boolean,
  ) {
    this.title = measure.unit[0].toUpperCase() + measure.unit.slice(1);
  }

  /** This measure's amount among those of all measures. */
  of(amounts: readonly Count[]): number {
    return Number(amounts[this.index]);
  }

  /** An amount in terms that both sides share. */
  level(amount: number, side: Side): number {
    return this.byShare ? amount / Number(this.measure[side]) || 0 : amount;
  }

  change({ older, newer }: Record<Side, readonly Count[]>): number {
    return this.level(this.of(newer), "newer") - this.level(this.of(older), "older");
  }

  format(amount: Count): string {
    return this.measure.unit === "bytes" ? formatBytes(Number(amount)) : formatShortCount(amount);
  }

  describe(amount: number, side: Side): string {
    const unit = this.measure.unit === "bytes" ? "" : ` ${this.measure.unit}`;
    return `${this.format(amount)}${unit}${this.byShare ? ` (${formatShare(this.level(amount, side))})` : ""}`;
  }

  /** A difference of shares is in percentage points. */
  formatChange(change: number): string {
    const size = Math.abs(change);
    if (size === 0) return "0";
    const points = size < 0.0001 ? (100 * size).toPrecision(1) : (100 * size).toFixed(2);
    return (change > 0 ? "+" : "−") + (this.byShare ? `${points} pt` : this.format(size));
  }

  fact(): Fact {
    const { older, newer } = this.measure;
    return [this.title, this.format(newer), `${growthOf(Number(older), Number(newer))}, from ${this.format(older)}`];
  }
}

export function growthOf(older: number, newer: number): string {
  if (older === newer) return "the same";
  if (older === 0 || newer === 0) return older === 0 ? "new" : "gone";
  if (newer >= 2 * older) return `×${Number((newer / older).toPrecision(3))}`;
  return (newer > older ? "+" : "−") + formatShare(Math.abs(newer - older), older);
}
