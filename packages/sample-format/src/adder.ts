import { U64_MAX } from "@profkit/primitives";
import {
  type BodySample,
  type CallTarget,
  type FunctionSamples,
  type InlineeSamples,
  NO_TARGETS,
  newInlinee,
  type Samples,
  type VtableCount,
} from "./model.js";
import { compareCallSites, compareLocations, compareTargets, withRepeatsAdded } from "./order.js";

/** Told of samples that are left out because their checksum is not that of the samples already there. */
export type OnConflict = (kept: Samples, dropped: Samples) => void;

/**
 * Adds samples to others, which it changes. It walks the two sorted lists in step, and copies what is new,
 * so the sum shares nothing that changes with its inputs.
 */
export class SampleAdder {
  /** Whether a count has stopped at 2^64 - 1. */
  saturated = false;
  private readonly onConflict: OnConflict;
  private readonly attributes: "joined" | "kept";

  /** `attributes` says whether those of the added samples join the sum's, or the sum keeps its own. */
  constructor(onConflict: OnConflict, attributes: "joined" | "kept" = "joined") {
    this.onConflict = onConflict;
    this.attributes = attributes;
  }

  addFunction(sum: FunctionSamples, added: FunctionSamples): void {
    if (this.addSamples(sum, added)) sum.head = this.plus(sum.head, added.head);
  }

  addSamples(sum: Samples, added: Samples): boolean {
    if (sum.checksum !== added.checksum && added.checksum !== 0n) {
      if (sum.checksum !== 0n) {
        this.onConflict(sum, added);
        return false;
      }
      sum.checksum = added.checksum;
    }
    if (this.attributes === "joined") sum.attributes = (sum.attributes | added.attributes) >>> 0;
    sum.total = this.plus(sum.total, added.total);
    if (sum.body.length === 0) sum.body = added.body.map((sample) => this.copyOf(sample));
    else this.addBody(sum.body, added.body);
    if (added.inlinees.length > 0) this.addInlinees(sum.inlinees, added.inlinees);
    if (added.vtables) sum.vtables = this.vtableSums([...(sum.vtables ?? []), ...added.vtables]);
    return true;
  }

  addBodySample(sum: BodySample, added: BodySample): void {
    sum.count = this.plus(sum.count, added.count);
    if (added.targets.length === 0) return;
    if (sum.targets === NO_TARGETS) sum.targets = [];
    this.addTargets(sum.targets as CallTarget[], added.targets);
  }

  /** New rows in the model's order, with those that repeat added up. */
  vtableSums(rows: readonly VtableCount[]): VtableCount[] {
    const copies = rows.map((row) => ({ ...row }));
    return withRepeatsAdded(copies, compareCallSites, (sum, row) => {
      sum.count = this.plus(sum.count, row.count);
    });
  }

  plus(sum: bigint, added: bigint): bigint {
    if (added === 0n) return sum;
    const result = sum + added;
    if (result <= U64_MAX) return result;
    this.saturated = true;
    return U64_MAX;
  }

  // The three walks are written out, since one shared with callbacks would not be compiled for each kind of row.
  private addBody(sums: BodySample[], added: readonly BodySample[]): void {
    const known = sums.length;
    let at = 0;
    for (const sample of added) {
      while (at < known && compareLocations(sums[at], sample) < 0) at++;
      if (at < known && compareLocations(sums[at], sample) === 0) {
        this.addBodySample(sums[at++], sample);
      } else {
        sums.push(this.copyOf(sample));
      }
    }
    if (sums.length > known) sums.sort(compareLocations);
  }

  private copyOf(sample: BodySample): BodySample {
    const copy = { line: sample.line, discriminator: sample.discriminator, count: 0n, targets: NO_TARGETS };
    this.addBodySample(copy, sample);
    return copy;
  }

  private addTargets(sums: CallTarget[], added: readonly CallTarget[]): void {
    const known = sums.length;
    let at = 0;
    for (const { name, count } of added) {
      while (at < known && sums[at].name !== name && sums[at].name < name) at++;
      if (at < known && sums[at].name === name) {
        const sum = sums[at++];
        sum.count = this.plus(sum.count, count);
      } else {
        sums.push({ name, count: this.plus(0n, count) });
      }
    }
    if (known > 0 && sums.length > known) sums.sort(compareTargets);
  }

  private addInlinees(sums: InlineeSamples[], added: readonly InlineeSamples[]): void {
    const known = sums.length;
    let at = 0;
    for (const inlinee of added) {
      let order = 1;
      for (; at < known; at++) {
        order = compareCallSites(sums[at], inlinee);
        if (order >= 0) break;
      }
      if (order === 0) {
        this.addSamples(sums[at++], inlinee);
      } else {
        const copy = newInlinee(inlinee.name, inlinee.line, inlinee.discriminator);
        copy.attributes = inlinee.attributes;
        this.addSamples(copy, inlinee);
        sums.push(copy);
      }
    }
    if (known > 0 && sums.length > known) sums.sort(compareCallSites);
  }
}
