import type { ContextLimits } from "../generate/options.js";
import { collapseRecursion, innermost } from "../generate/recursion.js";
import type { BinarySet } from "./binary-set.js";
import { ROOT_CONTEXT } from "./layout.js";

/** Past so many, recursion is collapsed at once even without probes, so that memory stays flat. */
const MAX_WHOLE_STACKS = 2 ** 17;

/** Numbers the distinct stacks of calls. */
export class Contexts {
  /** By number: offsets among those of all the binaries, outermost first. */
  readonly calls: (readonly number[])[] = [[]];
  private readonly numbers = new Map<string, number>([["", ROOT_CONTEXT]]);
  private readonly binaries: BinarySet;
  private readonly limits: ContextLimits;

  constructor(binaries: BinarySet, limits: ContextLimits) {
    this.binaries = binaries;
    this.limits = limits;
  }

  numberOf(innermostFirst: Int32Array): number {
    const calls = this.shortened(Array.from(innermostFirst).reverse());
    const key = calls.join();
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    this.numbers.set(key, this.calls.length);
    return this.calls.push(calls) - 1;
  }

  // llvm-profgen shortens a stack of addresses only with probes. With lines it shortens the stack's frames, later.
  private shortened(calls: readonly number[]): readonly number[] {
    const { maxRecursionLength, maxContextDepth = Infinity, maxStackDepth = Infinity } = this.limits;
    const owner = this.binaries.members.findLast(({ start }) => calls.some((call) => call >= start));
    if (owner?.parts.usesProbes === false && this.calls.length < MAX_WHOLE_STACKS) return calls;
    const depth = owner?.parts.usesProbes ? Math.min(maxContextDepth, maxStackDepth) : maxContextDepth;
    return innermost(collapseRecursion(calls, maxRecursionLength), depth);
  }
}
