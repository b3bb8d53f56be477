import type { FunctionRange, Functions } from "../binary/functions.js";
import { ENTRY_INDEX, type Probes, type Scope } from "../binary/probes.js";
import { lineOf, NO_SITE } from "../binary/site.js";
import { CallNode } from "./call-tree.js";
import { type CountNode, countsOf } from "./count-tree.js";
import type { Traffic } from "./traffic.js";

/**
 * A profile with no contexts, by probes. Each probe of the `listed` functions gets a count, since a count of 0 is
 * cold, and none is unknown.
 */
export function countProbes(
  functions: Functions,
  probes: Probes,
  { ranges, branches }: Traffic,
  listed: Iterable<FunctionRange>,
): CountNode {
  const root: CountNode = new CallNode();
  const nodes = new Map<Scope, CountNode>();
  function nodeOf(scope: Scope): CountNode {
    let node = nodes.get(scope);
    if (!node) {
      const { parent, name, callSite } = scope;
      node = parent ? nodeOf(parent).child(callSite, name) : root.child(NO_SITE, name);
      countsOf(node).checksum = scope.checksum;
      nodes.set(scope, node);
    }
    return node;
  }

  const isListed = new Uint8Array(probes.length);
  for (const { start, end } of listed) isListed.fill(1, probes.firstFrom(start), probes.firstFrom(end));
  const steps = new Float64Array(probes.length + 1);
  ranges.visit((start, last, count) => {
    steps[probes.firstFrom(start)] += count;
    steps[probes.firstFrom(last + 1)] -= count;
  });
  for (let row = 0, count = 0; row < probes.length; row++) {
    count += steps[row];
    if (count === 0 && !isListed[row]) continue;
    const counts = countsOf(nodeOf(probes.scope[row]));
    counts.add(probes.site[row], count);
    counts.total += count;
    if (lineOf(probes.site[row]) === ENTRY_INDEX) counts.head += count;
  }
  branches.visit((source, target, count) => {
    const call = probes.callAt(source);
    const callee = call && functions.enteredAt(target);
    if (callee) countsOf(nodeOf(call.scope)).addTarget(call.site, probes.nameOf(callee), count);
  });
  return root;
}
