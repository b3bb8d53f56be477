import {
  type CallTarget,
  type ContextFrame,
  type FunctionSamples,
  NO_TARGETS,
  newFunction,
  normalizeFunctions,
  SAMPLE_ATTRIBUTES,
} from "@profkit/sample-format";
import { ENTRY_INDEX, type Probes, type Scope, type ScopedProbe } from "../binary/probes.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { collapseRecursion } from "./recursion.js";
import { exactCount, type Traffic } from "./traffic.js";

/** One entry for each function under each chain of callers, be the calls real or inlined. */
export function contextFunctions(binary: BinaryParts, probes: Probes, contexts: readonly Traffic[]): FunctionSamples[] {
  const builder = new ContextBuilder(binary, probes);
  for (const traffic of contexts) builder.add(traffic);
  return normalizeFunctions(builder.entries);
}

/** Makes an entry for each scope under each stack. `normalizeFunctions` adds up those whose contexts come out equal. */
class ContextBuilder {
  readonly entries: FunctionSamples[] = [];
  private readonly binary: BinaryParts;
  private readonly probes: Probes;
  /** One object for each call site, so that frames compare by identity. */
  private readonly frames = new Map<string, Map<number, ContextFrame>>();
  private readonly byScope = new Map<Scope, FunctionSamples>();
  private stack: readonly ContextFrame[] = [];

  constructor(binary: BinaryParts, probes: Probes) {
    this.binary = binary;
    this.probes = probes;
  }

  add({ calls, ranges, branches }: Traffic): void {
    this.stack = this.expand(calls);
    this.byScope.clear();
    const counts = new Map<ScopedProbe, number>();
    ranges.forEach((start, last, count) => {
      for (const probe of this.probes.between(start, last)) {
        if (!probe.isCall && count > 0) counts.set(probe, (counts.get(probe) ?? 0) + count);
      }
    });
    for (const scope of new Set(Array.from(counts.keys(), (probe) => probe.scope))) {
      for (const probe of scope.probes) this.addBlock(probe, exactCount(counts.get(probe) ?? 0));
    }
    branches.forEach((source, target, count) => {
      const call = this.probes.callAt(source);
      if (call)
        addCall(this.entryOf(call.scope), call.index, this.binary.calleeAt(target, this.probes), exactCount(count));
    });
  }

  private addBlock({ scope, index, discriminator }: ScopedProbe, count: bigint): void {
    const entry = this.entryOf(scope);
    entry.body.push({ line: index, discriminator, count, targets: NO_TARGETS });
    entry.total += count;
    if (index !== ENTRY_INDEX || count === 0n) return;
    entry.head += count;
    // An inlined call takes no branch, so the inlinee's entry block stands for it.
    if (scope.parent) addCall(this.callerOf(entry, scope.parent), scope.callIndex, scope.name, count);
  }

  private entryOf(scope: Scope): FunctionSamples {
    let entry = this.byScope.get(scope);
    if (!entry) {
      entry = this.create(
        scope,
        collapseRecursion([...(scope.isDetached ? [] : this.stack), ...this.inlineFrames(scope)]),
      );
      if (scope.isInlined) entry.attributes = SAMPLE_ATTRIBUTES.wasInlined;
      this.byScope.set(scope, entry);
    }
    return entry;
  }

  // Where recursion was collapsed, this need not be the entry that the parent's own probes go to.
  private callerOf(inlinee: FunctionSamples, parent: Scope): FunctionSamples {
    return this.create(parent, inlinee.callers.slice(0, -1));
  }

  private create({ name, checksum }: Scope, callers: readonly ContextFrame[]): FunctionSamples {
    const entry = newFunction(name, callers);
    entry.checksum = checksum;
    this.entries.push(entry);
    return entry;
  }

  /** The frames of a stack of calls. The compiler cannot follow a call that has no probe, so they begin after one. */
  private expand(calls: readonly number[]): ContextFrame[] {
    let frames: ContextFrame[] = [];
    for (const offset of calls) {
      const call = this.probes.callAt(offset);
      if (!call || call.scope.isDetached) frames = [];
      if (call) frames.push(...this.inlineFrames(call.scope), this.frame(call.scope.name, call.index));
    }
    return frames;
  }

  private inlineFrames(scope: Scope): ContextFrame[] {
    const frames: ContextFrame[] = [];
    for (let level = scope; level.parent; level = level.parent)
      frames.push(this.frame(level.parent.name, level.callIndex));
    return frames.reverse();
  }

  private frame(name: string, line: number): ContextFrame {
    const byLine = this.frames.get(name) ?? new Map<number, ContextFrame>();
    const frame = byLine.get(line) ?? { name, line, discriminator: 0 };
    this.frames.set(name, byLine.set(line, frame));
    return frame;
  }
}

function addCall(caller: FunctionSamples, index: number, callee: string | undefined, count: bigint): void {
  const targets: readonly CallTarget[] = callee === undefined ? NO_TARGETS : [{ name: callee, count }];
  caller.body.push({ line: index, discriminator: 0, count, targets });
  caller.total += count;
}
