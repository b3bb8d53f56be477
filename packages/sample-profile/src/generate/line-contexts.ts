import { SAMPLE_ATTRIBUTES } from "@profkit/sample-format";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { NO_SITE, siteOf } from "../binary/site.js";
import type { SourceLines, SourceRun, SourceScope } from "../binary/source-lines.js";
import { type Callers, ContextTree } from "./context-tree.js";
import { type CountNode, countsOf } from "./count-tree.js";
import { lineSite, runsPerInstruction } from "./line-sites.js";
import type { ContextLimits } from "./options.js";
import { RangeSweep } from "./range-sweep.js";
import { PairCounts, type Traffic } from "./traffic.js";

/** What ran in one context. Several stacks can lead to it, and a line's count is known only when all are added. */
interface ContextCode {
  readonly ranges: PairCounts;
  readonly runs: Set<SourceRun>;
}

/** Counts lines under each chain of callers, be the calls real or inlined. A total is counted over instructions. */
export class LineContexts {
  private readonly tree: ContextTree<SourceScope>;
  private readonly binary: BinaryParts;
  private readonly isEstimate: boolean;
  private readonly lines: SourceLines;
  private readonly codeByNode = new Map<CountNode, ContextCode>();
  // These hold for the stack at hand.
  private callers: Callers = { frames: [], repeats: false };
  private readonly nodes = new Map<SourceScope, CountNode>();

  constructor(binary: BinaryParts, lines: SourceLines, limits: ContextLimits, isEstimate: boolean) {
    this.isEstimate = isEstimate;
    this.tree = new ContextTree(limits, ({ callLine, callDiscriminator }) =>
      lineSite(binary, callLine, callDiscriminator),
    );
    this.binary = binary;
    this.lines = lines;
  }

  add({ calls, ranges, branches }: Traffic): void {
    this.callers = this.tree.callersOf(calls, (offset) => {
      const call = this.lines.at(offset);
      return call && this.tree.framesOfCall(call.scope, lineSite(this.binary, call.line, call.discriminator));
    });
    this.nodes.clear();
    ranges.visit((start, last, count) => this.addRange(start, last, count));
    branches.visit((source, target, count) => this.addBranch(source, target, count));
  }

  finish(): CountNode {
    const { binary } = this;
    for (const [node, { ranges, runs }] of this.codeByNode) {
      const counts = countsOf(node);
      const sweep = new RangeSweep(binary.code, ranges);
      for (const run of [...runs].sort((a, b) => a.start - b.start)) {
        const { largest, overInstructions } = sweep.measure(run);
        if (largest === 0) continue;
        counts.raise(lineSite(binary, run.line, run.discriminator), largest * runsPerInstruction(binary, run));
        counts.total += overInstructions;
      }
    }
    for (const node of this.tree.root.descendants().reverse()) inferCall(node);
    return this.tree.root;
  }

  private addRange(start: number, last: number, count: number): void {
    const { runs } = this.lines;
    for (let row = this.lines.firstFrom(start); runs[row]?.start <= last; row++) {
      const run = runs[row];
      const node = this.nodeOf(run.scope);
      const code = this.codeByNode.get(node) ?? { ranges: new PairCounts(), runs: new Set() };
      this.codeByNode.set(node, code);
      code.ranges.add(Math.max(start, run.start), Math.min(last, run.end - 1), count);
      code.runs.add(run);
    }
  }

  private addBranch(source: number, target: number, count: number): void {
    const call = this.lines.at(source);
    const caller = call && this.nodeOf(call.scope);
    const callee = this.binary.functions.enteredAt(target)?.names[0];
    if (callee === undefined) return;
    if (call && caller) {
      const site = lineSite(this.binary, call.line, call.discriminator);
      countsOf(caller).addTarget(site, callee, count);
      // llvm-profgen files the head count under the call's whole discriminator, not its base. It makes no estimates.
      countsOf(caller.child(this.isEstimate ? site : siteOf(call.line, call.discriminator), callee)).head += count;
    } else {
      countsOf(this.tree.root.child(NO_SITE, callee)).head += count;
    }
  }

  private nodeOf(scope: SourceScope): CountNode {
    let node = this.nodes.get(scope);
    if (!node) {
      node = this.tree.nodeOf(this.callers, scope);
      const counts = countsOf(node);
      if (scope.parent) counts.attributes |= SAMPLE_ATTRIBUTES.wasInlined;
      this.nodes.set(scope, node);
    }
    return node;
  }
}

/** An inlined call takes no branch, so the callee's first line stands for it. A callee with no line counts as 1. */
function inferCall({ value: callee, parent, isTopLevel, site, name }: CountNode): void {
  if (!callee || callee.head > 0 || !parent || isTopLevel) return;
  const count = callee.entries || Number(callee.siteCount === 0);
  const caller = countsOf(parent);
  caller.addTarget(site, name, count);
  caller.add(site, count);
  caller.total += count;
}
