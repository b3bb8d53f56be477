import { nameHash } from "@profkit/llvm-support";
import { compareU64, FormatError } from "@profkit/primitives";
import {
  type FunctionSamples,
  type InlineeSamples,
  newFunction,
  SAMPLE_ATTRIBUTES,
  type SampleLocation,
  type SampleProfile,
  type Samples,
} from "../model.js";
import { compareCallSites, compareLocations, withRepeatsAdded } from "../order.js";
import { MAX_INLINE_DEPTH } from "../rows/constants.js";
import { EntrySums, type TransformOptions } from "./entry-sums.js";

/** Options of {@link nestContexts}. */
export interface NestOptions extends TransformOptions {
  /** Also adds each inlinee to its function's own entry, and marks it so. */
  readonly duplicateIntoBase?: boolean;
}

/** A function under one chain of callers, which the profile may have no entry for. */
interface ContextNode {
  readonly site: SampleLocation;
  /** By the hash of call site and name. LLVM goes in that order, which decides whose attributes a sum keeps. */
  readonly callees: Map<bigint, ContextNode>;
  entry?: FunctionSamples;
}

const NO_SITE: SampleLocation = { line: 0, discriminator: 0 };

/**
 * A context-sensitive profile as a nested one. Each context becomes an inlinee of its caller's or, if the caller has no
 * entry, part of its function's own entry. Any other profile is returned as it is.
 */
export function nestContexts(profile: SampleProfile, options: NestOptions = {}): SampleProfile {
  if (!profile.contextSensitive) return profile;
  const sums = new EntrySums(options);

  function nested({ entry, callees }: ContextNode): FunctionSamples | undefined {
    const caller = entry && { ...newFunction(entry.name), attributes: entry.attributes };
    if (caller) sums.adder.addFunction(caller, entry);
    for (const [, node] of [...callees].sort(([a], [b]) => compareU64(a, b))) {
      const callee = nested(node);
      if (!callee) continue;
      if (!caller || options.duplicateIntoBase) sums.add(callee, callee.attributes);
      if (!caller) continue;
      const { head: _head, callers: _callers, ...samples } = callee;
      const inlinee = { ...samples, line: node.site.line, discriminator: node.site.discriminator };
      if (options.duplicateIntoBase)
        inlinee.attributes = (inlinee.attributes | SAMPLE_ATTRIBUTES.duplicatedIntoBase) >>> 0;
      caller.inlinees.push(inlinee);
      caller.total = sums.adder.plus(caller.total, inlinee.total);
      removeCall(caller, inlinee);
    }
    if (caller)
      caller.inlinees = withRepeatsAdded(caller.inlinees, compareCallSites, (sum, row) =>
        sums.adder.addSamples(sum, row),
      );
    return caller;
  }

  nested(contextTree(profile));
  return { ...profile, contextSensitive: false, functions: sums.finish() };
}

function contextTree({ functions, md5Names }: SampleProfile): ContextNode {
  const hashes = new Map<string, bigint>();
  function calleeOf({ callees }: ContextNode, site: SampleLocation, name: string): ContextNode {
    const hash = hashes.get(name) ?? (md5Names ? BigInt(name) : nameHash(name));
    hashes.set(name, hash);
    const key = BigInt.asUintN(64, hash + 33n * ((BigInt(site.discriminator) << 32n) | BigInt(site.line)));
    const callee = callees.get(key) ?? { site, callees: new Map() };
    callees.set(key, callee);
    return callee;
  }

  const root: ContextNode = { site: NO_SITE, callees: new Map() };
  for (const entry of functions) {
    checkNestable(entry);
    let [node, site] = [root, NO_SITE];
    for (const caller of entry.callers) [node, site] = [calleeOf(node, site, caller.name), caller];
    calleeOf(node, site, entry.name).entry = entry;
  }
  return root;
}

function checkNestable(entry: FunctionSamples): void {
  if (entry.callers.length + depthOf(entry) > MAX_INLINE_DEPTH) {
    throw new FormatError({
      code: "limit",
      message: `a context of ${entry.name} would nest more than ${MAX_INLINE_DEPTH} deep`,
    });
  }
}

function depthOf({ inlinees }: Samples): number {
  return inlinees.reduce((depth, inlinee) => Math.max(depth, 1 + depthOf(inlinee)), 0);
}

/** An inlined call is no call: its count leaves the caller's line, and a line that is left with none goes. */
function removeCall(caller: Samples, inlinee: InlineeSamples): void {
  const index = caller.body.findIndex((sample) => compareLocations(sample, inlinee) === 0);
  if (index < 0) return;
  const sample = caller.body[index];
  const calls = sample.targets.find(({ name }) => name === inlinee.name)?.count ?? 0n;
  const removed = calls < sample.count ? calls : sample.count;
  sample.targets = sample.targets.filter(({ name }) => name !== inlinee.name);
  sample.count -= removed;
  caller.total -= removed < caller.total ? removed : caller.total;
  if (sample.count === 0n) caller.body.splice(index, 1);
}
