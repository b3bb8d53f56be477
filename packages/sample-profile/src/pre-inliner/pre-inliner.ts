// Decides from the top down which calls clang should inline. The contexts of all other calls are added to their
// functions' own, which clang cannot do across translation units.
import { SAMPLE_ATTRIBUTES } from "@profkit/sample-format";
import { NO_SITE } from "../binary/site.js";
import type { HashOrder } from "../generate/call-tree.js";
import type { CountNode } from "../generate/count-tree.js";
import type { Counts } from "../generate/counts.js";
import type { PreInlinerOptions } from "../generate/options.js";
import { callCountOf, callersFirst } from "./call-order.js";
import { PriorityQueue } from "./priority-queue.js";

/** What the decisions rest on. */
export interface InliningFacts {
  readonly order: HashOrder;
  readonly sizeOf: (context: CountNode) => number;
  /** A call that is made this often or less is cold. */
  readonly coldCount: number;
  /** A call that is made this often is as hot as any. */
  readonly hottestCount: number;
}

interface Candidate {
  readonly context: CountNode;
  readonly counts: Counts;
  readonly calls: number;
  readonly size: number;
}

/** Leaves counts only on the top-level nodes, and on those that should be inlined. */
export function preInline(root: CountNode, facts: InliningFacts, options: PreInlinerOptions): void {
  new PreInliner(root, facts, options).run();
}

class PreInliner {
  private readonly root: CountNode;
  private readonly facts: InliningFacts;
  private readonly options: PreInlinerOptions;
  /** Where the counts are that have been neither inlined nor added to others. */
  private readonly undecided = new Map<Counts, CountNode>();

  constructor(root: CountNode, facts: InliningFacts, options: PreInlinerOptions) {
    this.root = root;
    this.facts = facts;
    this.options = options;
  }

  run(): void {
    const contexts = this.root.descendants(this.facts.order);
    const countsByName = new Map<string, Counts[]>();
    for (const context of contexts) {
      if (!context.value) continue;
      this.undecided.set(context.value, context);
      const namesakes = countsByName.get(context.name) ?? [];
      namesakes.push(context.value);
      countsByName.set(context.name, namesakes);
    }
    for (const name of callersFirst(contexts, this.facts.coldCount, this.options.sortCycles ?? true)) {
      for (const counts of countsByName.get(name) ?? []) this.promote(this.undecided.get(counts));
      const own = this.root.find(NO_SITE, name);
      if (own?.value) this.inlineInto(own);
    }
    for (const context of this.undecided.values()) if (!context.isTopLevel) context.value = undefined;
  }

  /**
   * Takes a context from its callers, with all below it, and adds it to its function's own. It leaves its place only at
   * the end, so in a recursion what is added to the context itself goes with it, as in llvm-profgen.
   */
  private promote(context: CountNode | undefined): void {
    if (!context || context.isTopLevel) return;
    const own = this.root.find(NO_SITE, context.name);
    if (own) this.mergeTrees(context, own);
    context.detach();
    if (!own) this.root.adopt(context, NO_SITE);
  }

  private mergeTrees(from: CountNode, into: CountNode): void {
    if (from.value) this.addTo(into, from.value);
    const pending = this.calleesLastFirst(from, into);
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [moved, parent] = next;
      const existing = parent.find(moved.site, moved.name);
      if (!existing) parent.adopt(moved, moved.site);
      if (!existing || existing === moved) continue;
      if (moved.value) this.addTo(existing, moved.value);
      for (const pair of this.calleesLastFirst(moved, existing)) pending.push(pair);
    }
  }

  private calleesLastFirst(from: CountNode, into: CountNode): [CountNode, CountNode][] {
    return this.facts.order
      .childrenOf(from)
      .map((child): [CountNode, CountNode] => [child, into])
      .reverse();
  }

  private addTo(context: CountNode, counts: Counts): void {
    if (context.value) {
      context.value.merge(counts);
      context.value.attributes |= counts.attributes & SAMPLE_ATTRIBUTES.shouldBeInlined;
      this.undecided.delete(counts);
    } else {
      context.value = counts;
      if (this.undecided.has(counts)) this.undecided.set(counts, context);
    }
  }

  private inlineInto(caller: CountNode): void {
    const { growthLimit = 12, minSize = 100, maxSize = 50_000 } = this.options;
    const { order, sizeOf } = this.facts;
    const queue = new PriorityQueue<Candidate>((a, b) => this.comesAfter(a, b));
    const offerCallees = (parent: CountNode): void => {
      for (const context of order.childrenOf(parent)) {
        if (context.value)
          queue.push({ context, counts: context.value, calls: callCountOf(context), size: sizeOf(context) });
      }
    };
    let size = sizeOf(caller);
    const limit = Math.max(minSize, Math.min(size * growthLimit, maxSize));
    offerCallees(caller);
    for (let candidate = queue.pop(); candidate && size < limit; candidate = queue.pop()) {
      if (!this.shouldInline(candidate)) continue;
      candidate.counts.attributes |= SAMPLE_ATTRIBUTES.shouldBeInlined;
      this.undecided.delete(candidate.counts);
      size += candidate.size;
      offerCallees(candidate.context);
    }
  }

  /** What costs nothing goes first, then the hottest, then the smallest. */
  private comesAfter(a: Candidate, b: Candidate): boolean {
    if ((a.size === 0) !== (b.size === 0)) return b.size === 0;
    if (a.calls !== b.calls) return a.calls < b.calls;
    if (a.size !== b.size) return a.size > b.size;
    return this.facts.order.hashOf(a.context.name) < this.facts.order.hashOf(b.context.name);
  }

  private shouldInline({ counts, calls, size }: Candidate): boolean {
    const { replay, hotThreshold = 1500, coldThreshold = 0, inlinedBonus = 100 } = this.options;
    const { coldCount, hottestCount } = this.facts;
    const wasInlined = (counts.attributes & SAMPLE_ATTRIBUTES.wasInlined) !== 0;
    if (replay) return wasInlined;
    if (calls <= coldCount) return size < coldThreshold;
    const hotness = hottestCount > coldCount ? Math.min((calls - coldCount) / (hottestCount - coldCount), 1) : 1;
    const threshold = Math.floor(hotThreshold * hotness * 100 + coldThreshold + 1);
    return size < threshold * (wasInlined ? inlinedBonus : 1);
  }
}
