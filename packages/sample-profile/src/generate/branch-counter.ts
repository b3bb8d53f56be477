import { Byte, type Code } from "../binary/code.js";
import type { Functions } from "../binary/functions.js";
import { EXTERNAL } from "../binary/image.js";
import type { PerfSample } from "../perf/sample.js";
import type { Fit } from "./fit.js";
import { ROOT, StackTree } from "./stack-tree.js";
import { Traffic } from "./traffic.js";

/** A frame inside the binary whose call is not known. Unlike `EXTERNAL`, it takes part in collapsing recursion. */
const UNKNOWN_CALL = -2;

/** Adds up the branches and ranges of samples that have branch records, with or without their stacks. */
export class BranchCounter {
  readonly flat = new Traffic();
  readonly stacks = new StackTree();
  private readonly code: Code;
  private readonly functions: Functions;
  private readonly fit: Fit;

  constructor(code: Code, functions: Functions, fit: Fit) {
    this.code = code;
    this.functions = functions;
    this.fit = fit;
  }

  /** Makes whatever is not an instruction `EXTERNAL`, and drops branches with no end inside. False if none is left. */
  keepOwnBranches(sample: PerfSample): boolean {
    const { code, fit } = this;
    const { sources, targets, branchCount } = sample;
    let kept = 0;
    for (let i = 0; i < branchCount; i++) {
      const source = code.at(sources[i]);
      const target = code.at(targets[i]);
      if (source === Byte.notCode && target === Byte.notCode) continue;
      // An interrupt can leave from any instruction, but only a branch leads to the binary's own code.
      const least = target === Byte.notCode ? Byte.next : Byte.conditional;
      fit.count(target !== Byte.invalid && (source === Byte.notCode || source >= least));
      if (source < Byte.next && target < Byte.next) continue;
      sources[kept] = source < Byte.next ? EXTERNAL : sources[i];
      targets[kept++] = target < Byte.next ? EXTERNAL : targets[i];
    }
    sample.branchCount = kept;
    return kept > 0;
  }

  /** Whether a frame may be half made or half undone at the sampled instruction, so that the stack lacks a caller. */
  hasUnsureStack({ frames: [ip] }: PerfSample): boolean {
    const { code } = this;
    if (!code.isInstruction(ip)) return false;
    if (code.at(ip) === Byte.return || code.at(code.after(ip)) === Byte.return) return true;
    const start = this.functions.at(ip)?.start;
    return start === ip || start === code.before(ip);
  }

  addFlat({ sources, targets, branchCount, repeats }: PerfSample): void {
    const { ranges, branches } = this.flat;
    for (let i = 0, end = EXTERNAL; i < branchCount; end = sources[i++]) {
      const target = targets[i];
      if (target === EXTERNAL) continue;
      if (sources[i] !== EXTERNAL) branches.add(sources[i], target, repeats);
      if (end !== EXTERNAL && this.code.fallsThrough(target, end)) ranges.add(target, end, repeats);
    }
  }

  /** Walks back in time from the sampled stack: undoing a call takes a frame off, and undoing a return puts one on. */
  addWithStack(sample: PerfSample): void {
    const { sources, targets, branchCount, repeats } = sample;
    const { stacks, code } = this;
    let stack = this.callersOf(sample);
    let isLost = false;
    for (let i = 0; i < branchCount; i++) {
      const source = sources[i];
      const target = targets[i];
      const end = i > 0 ? sources[i - 1] : EXTERNAL;
      if (target !== EXTERNAL && end !== EXTERNAL && code.fallsThrough(target, end)) {
        stacks.trafficOf(stack).ranges.add(target, end, repeats);
      } else if (i > 0 && (target !== EXTERNAL || end !== EXTERNAL)) {
        // Some branch is missing from the record, so the older ones are counted with no context.
        isLost = true;
      }
      stack = isLost ? ROOT : this.stackBefore(stack, source, target);
      if (source !== EXTERNAL && target !== EXTERNAL) stacks.trafficOf(stack).branches.add(source, target, repeats);
    }
  }

  private stackBefore(stack: number, source: number, target: number): number {
    const { stacks, code } = this;
    const flow = code.at(source);
    if (flow === Byte.call) return stacks.pop(stack, source);
    if (flow !== Byte.return && source !== EXTERNAL) return stack;
    if (target === EXTERNAL) return stacks.push(stack, EXTERNAL);
    const call = code.callBefore(target);
    if (call !== EXTERNAL) return stacks.push(stack, call);
    return source === EXTERNAL ? stacks.pop(stack, EXTERNAL) : stacks.push(stack, UNKNOWN_CALL);
  }

  /** Turns the sample's return addresses into calls. One that follows no call is garbage, as is all beyond it. */
  private callersOf({ frames, frameCount }: PerfSample): number {
    const { stacks, code } = this;
    let isExternal = !code.isInstruction(frames[0]);
    let depth = 1;
    for (let i = 1; i < frameCount; i++) {
      const wasExternal = isExternal;
      isExternal = !code.isInstruction(frames[i]);
      if (isExternal && wasExternal) continue;
      const call = isExternal ? EXTERNAL : code.callBefore(frames[i]);
      if (call === EXTERNAL && !isExternal) break;
      frames[depth++] = call;
    }
    stacks.forgetIfLarge();
    let stack = ROOT;
    while (--depth > 0) stack = stacks.push(stack, frames[depth]);
    return stack;
  }
}
