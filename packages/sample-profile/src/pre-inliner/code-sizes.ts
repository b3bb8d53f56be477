import { probeIndexOf } from "../binary/discriminators.js";
import type { Scope } from "../binary/probes.js";
import { NO_SITE, type Site, siteOf } from "../binary/site.js";
import type { SourceScope } from "../binary/source-lines.js";
import { CallNode, type HashOrder } from "../generate/call-tree.js";
import type { CountNode } from "../generate/count-tree.js";
import type { SampledCode } from "../generate/sampled-code.js";

/** How many bytes of code each function has, by itself and wherever it is inlined, without its own inlinees. */
export class CodeSizes {
  /** This tree is upside down: a function's children are what it is inlined into. */
  private readonly root = new CallNode<number>();
  private readonly sizesBelow = new Map<CallNode<number>, number>();
  private readonly order: HashOrder;

  constructor({ binary, lines, probes, measured }: SampledCode, order: HashOrder) {
    this.order = order;
    const bytesByScope = new Map<SourceScope, number>();
    for (const range of measured) {
      for (
        let row = lines.firstFrom(range.start);
        row < lines.runs.length && lines.runs[row].start < range.end;
        row++
      ) {
        const { scope, start, end } = lines.runs[row];
        bytesByScope.set(scope, (bytesByScope.get(scope) ?? 0) + end - start);
      }
    }
    const callSiteOf = ({ callLine, callDiscriminator }: SourceScope): Site =>
      binary.usesProbes ? siteOf(probeIndexOf(callDiscriminator), 0) : siteOf(callLine, callDiscriminator);
    for (const [scope, bytes] of bytesByScope) this.addCode(scope, callSiteOf, bytes);
    for (const scope of probes?.probedScopes() ?? []) this.addProbed(scope);
  }

  /** The size of the copy whose callers match most of the context or, if none fits, of any copy. */
  sizeOf(context: CountNode): number {
    let [known, site] = [this.root, NO_SITE];
    let size: number | undefined;
    for (let level = context; level.parent; level = level.parent) {
      const closer = known.find(site, level.name);
      if (!closer) break;
      [known, site] = [closer, level.site];
      size = known.value ?? size;
    }
    return size ?? this.anySizeBelow(known);
  }

  private anySizeBelow(node: CallNode<number>): number {
    let size = this.sizesBelow.get(node);
    if (size === undefined) {
      const first = this.order.childrenOf(node).at(0);
      size = first ? (first.value ?? this.anySizeBelow(first)) : 0;
      this.sizesBelow.set(node, size);
    }
    return size;
  }

  private addCode(scope: SourceScope, callSiteOf: (scope: SourceScope) => Site, bytes: number): void {
    let node = this.root.child(NO_SITE, scope.name);
    for (let level = scope; level.parent; level = level.parent) node = node.child(callSiteOf(level), level.parent.name);
    node.value = (node.value ?? 0) + bytes;
  }

  /** An inlinee that was optimized away has probes but no code. */
  private addProbed(scope: Scope): void {
    let node = this.root.child(NO_SITE, scope.name);
    for (let level = scope; level.inlinedInto; level = level.inlinedInto)
      node = node.child(level.callSite, level.inlinedInto.name);
    node.value ??= 0;
  }
}
