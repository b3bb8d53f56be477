import { SAMPLE_ATTRIBUTES } from "@profkit/sample-format";
import type { Functions } from "../binary/functions.js";
import type { Probes, Scope } from "../binary/probes.js";
import { lineOf, type Site } from "../binary/site.js";
import { ENTRY_INDEX } from "../binary/site-layout.js";
import { type Callers, ContextTree } from "./context-tree.js";
import { type CountNode, countsOf } from "./count-tree.js";
import type { Counts } from "./counts.js";
import type { ContextLimits } from "./options.js";
import type { TailCalls } from "./tail-calls.js";
import type { Traffic } from "./traffic.js";

/** Counts probes under each chain of callers. */
export class ProbeContexts {
  private readonly tree: ContextTree<Scope>;
  private readonly functions: Functions;
  private readonly probes: Probes;
  private readonly tailCalls: TailCalls | undefined;
  // These hold for the stack at hand.
  private calls: readonly number[] = [];
  private callers: Callers;
  private readonly nodes = new Map<Scope, CountNode>();
  private readonly listed = new Set<Scope>();

  constructor(functions: Functions, probes: Probes, tailCalls: TailCalls | undefined, limits: ContextLimits) {
    this.tree = new ContextTree(limits, ({ callSite }) => callSite);
    this.functions = functions;
    this.probes = probes;
    this.tailCalls = tailCalls;
    this.callers = this.callersOf([]);
  }

  add({ calls, ranges, branches }: Traffic): void {
    this.calls = calls;
    this.callers = this.callersOf(calls);
    this.nodes.clear();
    this.listed.clear();
    ranges.visit((start, last, count) => this.addRange(start, last, count));
    branches.visit((source, target, count) => this.addBranch(source, target, count));
  }

  finish(): CountNode {
    return this.tree.root;
  }

  private addRange(start: number, last: number, count: number): void {
    const { probes } = this;
    for (let row = probes.firstFrom(start); count > 0 && row < probes.length && probes.offset[row] <= last; row++) {
      if (!probes.isCall[row])
        this.addBlock(probes.scopeOf(probes.node[row]), probes.site[row], probes.offset[row], count);
    }
  }

  private addBlock(scope: Scope, site: Site, offset: number, count: number): void {
    const node = this.nodeOf(scope, offset);
    const counts = countsOf(node);
    // A probe that did not run in a scope that did is cold, which is not the same as unknown.
    if (!this.listed.has(scope)) {
      this.listed.add(scope);
      counts.list(this.probes.sitesOf(scope));
    }
    counts.add(site, count);
    counts.total += count;
    if (lineOf(site) !== ENTRY_INDEX) return;
    counts.head += count;
    if (!scope.parent || !node.parent || node.isTopLevel) return;
    // An inlined call takes no branch, so the inlinee's entry block stands for it.
    const caller = countsOf(node.parent);
    caller.checksum = scope.parent.checksum;
    addCall(caller, node.site, scope.name, count);
  }

  private addBranch(source: number, target: number, count: number): void {
    const call = this.probes.callAt(source);
    if (!call) return;
    const callee = this.functions.enteredAt(target);
    addCall(countsOf(this.nodeOf(call.scope, source)), call.site, callee && this.probes.nameOf(callee), count);
  }

  private nodeOf(scope: Scope, offset: number): CountNode {
    let node = this.nodes.get(scope);
    if (!node) {
      const calls = scope.isDetached ? [] : (this.tailCalls?.restore(this.calls, offset) ?? this.calls);
      node = this.tree.nodeOf(calls === this.calls ? this.callers : this.callersOf(calls), scope);
      const counts = countsOf(node);
      counts.checksum = scope.checksum;
      if (scope.inlinedInto) counts.attributes |= SAMPLE_ATTRIBUTES.wasInlined;
      this.nodes.set(scope, node);
    }
    return node;
  }

  private callersOf(calls: readonly number[]): Callers {
    const { probes, tree } = this;
    const lastDetached = calls.findLastIndex((offset) => probes.callAt(offset)?.scope.isDetached);
    return tree.callersOf(lastDetached > 0 ? calls.slice(lastDetached) : calls, (offset) => {
      const call = probes.callAt(offset);
      return call && tree.framesOfCall(call.scope, call.site);
    });
  }
}

function addCall(caller: Counts, site: Site, callee: string | undefined, count: number): void {
  caller.add(site, count);
  caller.total += count;
  if (callee !== undefined) caller.addTarget(site, callee, count);
}
