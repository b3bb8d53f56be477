import {
  type FunctionSamples,
  NO_TARGETS,
  newFunction,
  newInlinee,
  normalizeFunctions,
  type Samples,
} from "@profkit/sample-format";
import { ENTRY_INDEX, type Probes, type Scope, type ScopedProbe } from "../binary/probes.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { exactCount, type Traffic } from "./traffic.js";

/** The functions of a profile with no contexts, each with its inlinees nested inside it. */
export function flatFunctions(binary: BinaryParts, probes: Probes, { ranges, branches }: Traffic): FunctionSamples[] {
  // A probe that did not run in a function that did is cold, which is not the same as unknown.
  const counts = new Map<ScopedProbe, number>();
  for (const { start, end } of binary.functionsAt(ranges.from)) {
    for (const probe of probes.between(start, end - 1)) counts.set(probe, 0);
  }
  ranges.forEach((start, last, count) => {
    for (const probe of probes.between(start, last)) counts.set(probe, (counts.get(probe) ?? 0) + count);
  });
  const tree = new InlineTree();
  for (const [probe, count] of counts) tree.addCount(probe, exactCount(count));
  branches.forEach((source, target, count) => {
    const call = probes.callAt(source);
    const callee = call && binary.calleeAt(target, probes);
    if (callee !== undefined && call) tree.addTarget(call, callee, exactCount(count));
  });
  const functions = normalizeFunctions(tree.functions);
  functions.forEach(raiseCallsToTargets);
  return functions;
}

// A record of n branches has only n - 1 ranges, so a call can be seen more often than its block.
function raiseCallsToTargets({ body }: Samples): void {
  for (const sample of body) {
    const calls = sample.targets.reduce((sum, { count }) => sum + count, 0n);
    if (calls > sample.count) sample.count = calls;
  }
}

/** Samples in the shape of the probes' inline trees. Rows that repeat are left for `normalizeFunctions` to add up. */
class InlineTree {
  readonly functions: FunctionSamples[] = [];
  private readonly byScope = new Map<Scope, Samples>();

  addCount({ scope, index, discriminator }: ScopedProbe, count: bigint): void {
    const samples = this.samplesOf(scope);
    samples.body.push({ line: index, discriminator, count, targets: NO_TARGETS });
    if (count === 0n) return;
    if (index === ENTRY_INDEX && !scope.parent) (samples as FunctionSamples).head += count;
    for (let level: Scope | undefined = scope; level; level = level.parent) this.samplesOf(level).total += count;
  }

  addTarget({ scope, index }: ScopedProbe, name: string, count: bigint): void {
    this.samplesOf(scope).body.push({ line: index, discriminator: 0, count: 0n, targets: [{ name, count }] });
  }

  private samplesOf(scope: Scope): Samples {
    return this.byScope.get(scope) ?? this.create(scope);
  }

  private create(scope: Scope): Samples {
    const samples = scope.parent ? newInlinee(scope.name, scope.callIndex, 0) : newFunction(scope.name);
    samples.checksum = scope.checksum;
    if ("head" in samples) this.functions.push(samples);
    else if (scope.parent) this.samplesOf(scope.parent).inlinees.push(samples);
    this.byScope.set(scope, samples);
    return samples;
  }
}
