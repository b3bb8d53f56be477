import { nameHash } from "@profkit/llvm-support";
import { compareU64, FormatError } from "@profkit/primitives";
import type { SampleAdder } from "../adder.js";
import {
  type FunctionSamples,
  type InlineeSamples,
  NO_CALLERS,
  newInlinee,
  SAMPLE_ATTRIBUTES,
  type SampleLocation,
  type SampleProfile,
  type Samples,
  sharedDepth,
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
  /**
   * By the hash of call site and name, followed by the site, since two callees can share that hash. LLVM goes in the
   * hash's order, which decides whose attributes a sum keeps.
   */
  callees: Map<bigint, ContextNode> | undefined;
  entry: FunctionSamples | undefined;
}

const NO_LOCATION: SampleLocation = { line: 0, discriminator: 0 };

/**
 * A context-sensitive profile as a nested one. Each context becomes an inlinee of its caller's or, if the caller has no
 * entry, part of its function's own entry. Any other profile is returned as it is.
 */
export function nestContexts(profile: SampleProfile, options: NestOptions = {}): SampleProfile {
  if (!profile.contextSensitive) return profile;
  const sums = new EntrySums(options);

  /** A node's samples with its callees inside, as an inlinee at its call site. */
  function nested({ site, entry, callees }: ContextNode): InlineeSamples | undefined {
    const caller = entry && asInlinee(entry, site, sums.adder);
    for (const key of callees ? [...callees.keys()].sort(compareU64) : []) {
      const node = callees?.get(key) as ContextNode;
      const callee = nested(node);
      if (!callee || !node.entry) continue;
      if (!caller || options.duplicateIntoBase) {
        sums.add({ ...callee, head: node.entry.head, callers: NO_CALLERS }, callee.attributes);
      }
      if (!caller) continue;
      if (options.duplicateIntoBase)
        callee.attributes = (callee.attributes | SAMPLE_ATTRIBUTES.duplicatedIntoBase) >>> 0;
      caller.inlinees.push(callee);
      caller.total = sums.adder.plus(caller.total, callee.total);
      removeCall(caller, callee);
    }
    if (caller && caller.inlinees.length > 1) {
      caller.inlinees = withRepeatsAdded(caller.inlinees, compareCallSites, (sum, row) =>
        sums.adder.addSamples(sum, row),
      );
    }
    return caller;
  }

  nested(contextTree(profile));
  return { ...profile, contextSensitive: false, functions: sums.finish() };
}

/** A copy that shares the entry's counts. Its inlinees are copied whole, since a callee may be added to one. */
function asInlinee(
  entry: FunctionSamples,
  { line, discriminator }: SampleLocation,
  adder: SampleAdder,
): InlineeSamples {
  const inlinee = newInlinee(entry.name, line, discriminator);
  inlinee.attributes = entry.attributes;
  if (entry.inlinees.length > 0 || entry.vtables) {
    adder.addSamples(inlinee, entry);
  } else {
    inlinee.total = entry.total;
    inlinee.checksum = entry.checksum;
    inlinee.body = entry.body.slice();
  }
  return inlinee;
}

function contextTree({ functions, md5Names }: SampleProfile): ContextNode {
  const hashes = new Map<string, bigint>();
  function calleeOf(node: ContextNode, site: SampleLocation, name: string): ContextNode {
    const hash = hashes.get(name) ?? (md5Names ? BigInt(name) : nameHash(name));
    hashes.set(name, hash);
    const location = (BigInt(site.discriminator) << 32n) | BigInt(site.line);
    const key = (BigInt.asUintN(64, hash + 33n * location) << 64n) | location;
    node.callees ??= new Map();
    const callee = node.callees.get(key) ?? { site, callees: undefined, entry: undefined };
    node.callees.set(key, callee);
    return callee;
  }

  const root: ContextNode = { site: NO_LOCATION, callees: undefined, entry: undefined };
  /** The root, then the node of each caller in `previous`. */
  const path = [root];
  let previous = NO_CALLERS;
  for (const entry of functions) {
    checkNestable(entry);
    const { callers } = entry;
    const siteAt = (depth: number): SampleLocation => (depth === 0 ? NO_LOCATION : callers[depth - 1]);
    for (let depth = sharedDepth(callers, previous); depth < callers.length; depth++) {
      path[depth + 1] = calleeOf(path[depth], siteAt(depth), callers[depth].name);
    }
    calleeOf(path[callers.length], siteAt(callers.length), entry.name).entry = entry;
    previous = callers;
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
  caller.total -= removed < caller.total ? removed : caller.total;
  const targets = sample.targets.filter(({ name }) => name !== inlinee.name);
  if (removed === sample.count) caller.body.splice(index, 1);
  else
    caller.body[index] = {
      line: sample.line,
      discriminator: sample.discriminator,
      count: sample.count - removed,
      targets,
    };
}
