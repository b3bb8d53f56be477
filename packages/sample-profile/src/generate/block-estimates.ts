import type { FunctionRange } from "../binary/functions.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { type Block, FunctionFlows } from "./function-flow.js";
import { Traffic } from "./traffic.js";

/** The samples of one function under one stack of callers. */
interface SampledContext {
  readonly calls: readonly number[];
  readonly samples: Map<Block, number>;
  /** The contexts that it was seen to call, by the call's offset. */
  readonly callees: Map<number, Map<FunctionRange, SampledContext>>;
}

/** Counts are whole numbers, so one sample in a block of this many instructions counts as 1. */
const COUNT_SCALE = 100;

/**
 * Estimates from bare addresses, which are ranges of one instruction, how often each block ran. Time is taken to pass
 * evenly over instructions, so a block's samples are divided by its length. A direct call is made as often as its
 * block runs, and a call on a sampled stack at least as often as its callee is entered.
 */
export function estimateTraffic(binary: BinaryParts, addresses: readonly Traffic[], hasContexts: boolean): Traffic[] {
  const flows = new FunctionFlows(binary);
  const root = newContext([]);
  const contexts = [root];
  function contextOf(calls: readonly number[], leaf: FunctionRange): SampledContext {
    let context = root;
    calls.forEach((call, index) => {
      const callee = (index + 1 < calls.length && binary.functions.at(calls[index + 1])) || leaf;
      const byCallee = context.callees.get(call) ?? new Map<FunctionRange, SampledContext>();
      context.callees.set(call, byCallee);
      context = byCallee.get(callee) ?? contexts[contexts.push(newContext(calls.slice(0, index + 1))) - 1];
      byCallee.set(callee, context);
    });
    return context;
  }

  for (const { calls, ranges } of addresses) {
    const byFunction = new Map<FunctionRange, SampledContext>();
    ranges.visit((offset, _, count) => {
      const leaf = binary.functions.at(offset);
      const block = leaf && flows.blockAt(leaf, offset);
      if (!block) return;
      const context = byFunction.get(leaf) ?? contextOf(hasContexts ? flows.repairStack(calls, leaf) : [], leaf);
      byFunction.set(leaf, context);
      context.samples.set(block, (context.samples.get(block) ?? 0) + count);
    });
  }
  return contexts.map(trafficOf);
}

function newContext(calls: readonly number[]): SampledContext {
  return { calls, samples: new Map(), callees: new Map() };
}

function runsOf({ instructions }: Block, samples: number): number {
  return Math.ceil((samples * COUNT_SCALE) / Math.max(instructions, 1));
}

function trafficOf({ calls, samples, callees }: SampledContext): Traffic {
  const traffic = new Traffic(calls);
  const directCalls = new Map<number, number>();
  for (const [block, count] of samples) {
    const runs = runsOf(block, count);
    traffic.ranges.add(block.start, block.last, runs);
    for (const [source, target] of block.calls) {
      traffic.branches.add(source, target, runs);
      directCalls.set(source, runs);
    }
  }
  for (const [source, byCallee] of callees) {
    for (const [{ start, isEntry }, callee] of byCallee) {
      const [entryBlock, count] = [...callee.samples].find(([block]) => block.start === start) ?? [];
      const missing = (entryBlock && count ? runsOf(entryBlock, count) : 1) - (directCalls.get(source) ?? 0);
      if (isEntry && missing > 0) traffic.branches.add(source, start, missing);
    }
  }
  return traffic;
}
