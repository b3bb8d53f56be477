import { U64Index } from "@profkit/primitives";
import { EXTERNAL } from "../binary/image.js";
import { collapseRecursion } from "./recursion.js";
import { Traffic } from "./traffic.js";

/** The stack with no callers. */
export const ROOT = 0;

const MAX_CACHED_STACKS = 2 ** 18;

/** Gives stacks of calls a number each, and finds the {@link Traffic} that each stack's counts go to. */
export class StackTree {
  private readonly byContext = new Map<string, Traffic>();
  private children = new U64Index();
  private readonly parents = [ROOT];
  private readonly calls = [EXTERNAL];
  private readonly traffics: (Traffic | undefined)[] = [undefined];

  get contexts(): Traffic[] {
    return [...this.byContext.values()];
  }

  /** Recursion makes ever new stacks of the same few contexts, so the stacks are forgotten now and then. */
  forgetIfLarge(): void {
    if (this.parents.length < MAX_CACHED_STACKS) return;
    this.children = new U64Index();
    for (const column of [this.parents, this.calls, this.traffics]) column.length = 1;
  }

  push(stack: number, call: number): number {
    const child = this.children.add(stack, call, this.parents.length);
    if (child === this.parents.length) {
      this.parents.push(stack);
      this.calls.push(call);
      this.traffics.push(undefined);
    }
    return child;
  }

  /** The stack without its innermost call if that is `call`. Otherwise the frame was missing, and nothing changes. */
  pop(stack: number, call: number): number {
    return this.calls[stack] === call ? this.parents[stack] : stack;
  }

  trafficOf(stack: number): Traffic {
    this.traffics[stack] ??= this.findTraffic(stack);
    return this.traffics[stack];
  }

  // The compiler cannot inline through code of another file, so the context begins after the last such frame.
  private findTraffic(stack: number): Traffic {
    const inside: number[] = [];
    for (let at = stack; this.calls[at] !== EXTERNAL; at = this.parents[at]) inside.push(this.calls[at]);
    const calls = collapseRecursion(inside.reverse());
    const key = calls.join();
    const traffic = this.byContext.get(key) ?? new Traffic(calls);
    this.byContext.set(key, traffic);
    return traffic;
  }
}
