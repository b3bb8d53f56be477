import type { FunctionRange } from "../binary/functions.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { NO_SITE } from "../binary/site.js";
import type { SourceLines, SourceScope } from "../binary/source-lines.js";
import { CallNode } from "./call-tree.js";
import { type CountNode, countsOf } from "./count-tree.js";
import { lineSite, runsPerInstruction } from "./line-sites.js";
import { RangeSweep } from "./range-sweep.js";
import type { Traffic } from "./traffic.js";

/**
 * A profile with no contexts, by lines. A line counts as its busiest instruction, and a total is counted over bytes of
 * code. Each line of the `listed` functions gets a count, since a count of 0 is cold, and none is unknown.
 */
export function countLines(
  binary: BinaryParts,
  lines: SourceLines,
  { ranges, branches }: Traffic,
  listed: ReadonlySet<FunctionRange>,
): CountNode {
  const { code, functions } = binary;
  const root: CountNode = new CallNode();
  const nodes = new Map<SourceScope, CountNode>();
  function nodeOf(scope: SourceScope): CountNode {
    let node = nodes.get(scope);
    if (!node) {
      const { parent, name, callLine, callDiscriminator } = scope;
      node = parent
        ? nodeOf(parent).child(lineSite(binary, callLine, callDiscriminator), name)
        : root.child(NO_SITE, name);
      nodes.set(scope, node);
    }
    return node;
  }

  const sweep = new RangeSweep(code, ranges);
  let owner: FunctionRange | undefined;
  for (const run of lines.runs) {
    if (!owner || run.start >= owner.end) owner = functions.at(run.start);
    const { largest, overBytes } = sweep.measure(run);
    if (largest === 0 && !(owner && listed.has(owner))) continue;
    const counts = countsOf(nodeOf(run.scope));
    counts.raise(lineSite(binary, run.line, run.discriminator), largest * runsPerInstruction(binary, run));
    counts.total += overBytes;
  }
  branches.visit((source, target, count) => {
    const callee = functions.enteredAt(target)?.names[0];
    if (callee === undefined) return;
    const call = lines.at(source);
    if (call) countsOf(nodeOf(call.scope)).addTarget(lineSite(binary, call.line, call.discriminator), callee, count);
    countsOf(root.child(NO_SITE, callee)).head += count;
  });
  return root;
}
