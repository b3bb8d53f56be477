import {
  type ContextFrame,
  compareText,
  type FunctionSamples,
  type InlineeSamples,
  newFunction,
  newInlinee,
} from "@profkit/sample-format";
import { compareSites, discriminatorOf, lineOf, NO_SITE, siteOf } from "../binary/site.js";
import { CallNode } from "./call-tree.js";
import { Counts, exactCount } from "./counts.js";

/** A profile in the making. A node's children are its inlinees or, with contexts, all that it calls. */
export type CountNode = CallNode<Counts>;

export function countsOf(node: CountNode): Counts {
  node.value ??= new Counts();
  return node.value;
}

/** The tree of a context-sensitive profile. */
export function treeOfContexts(entries: readonly FunctionSamples[]): CountNode {
  const root: CountNode = new CallNode();
  for (const { name, callers, total, head, checksum, attributes, body } of entries) {
    let [node, site] = [root, NO_SITE];
    for (const caller of callers)
      [node, site] = [node.child(site, caller.name), siteOf(caller.line, caller.discriminator)];
    const counts = Object.assign(countsOf(node.child(site, name)), { checksum, attributes });
    counts.total = Number(total);
    counts.head = Number(head);
    for (const { line, discriminator, count, targets } of body) {
      const site = siteOf(line, discriminator);
      counts.add(site, Number(count));
      for (const target of targets) counts.addTarget(site, target.name, Number(target.count));
    }
  }
  return root;
}

/** An entry for each node that has counts, with its callers. Each comes just before those that it calls. */
export function contextEntries(root: CountNode): FunctionSamples[] {
  const entries: FunctionSamples[] = [];
  const pending = root.children.map((node) => ({ node, callers: [] as ContextFrame[] }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, callers } = next;
    if (node.value) entries.push(entryOf(node.name, node.value, callers));
    for (const child of node.children) {
      const frame = { name: node.name, line: lineOf(child.site), discriminator: discriminatorOf(child.site) };
      pending.push({ node: child, callers: callers.toSpliced(callers.length, 0, frame) });
    }
  }
  return entries;
}

/** An entry for each function, with all its contexts added up. */
export function entriesWithoutContexts(root: CountNode): FunctionSamples[] {
  const sums: CountNode = new CallNode();
  for (const { name, value } of root.descendants()) if (value) countsOf(sums.child(NO_SITE, name)).merge(value);
  return nestedEntries(sums);
}

/** An entry for each top-level node, with the nodes below as its inlinees. */
export function nestedEntries(root: CountNode): FunctionSamples[] {
  return root.children.map((node) => Object.assign(entryOf(node.name, countsOf(node)), { inlinees: inlineesOf(node) }));
}

function entryOf(name: string, counts: Counts, callers?: ContextFrame[]): FunctionSamples {
  const entry = counts.fill(newFunction(name, callers));
  entry.head = exactCount(counts.head);
  return entry;
}

function inlineesOf({ children }: CountNode): InlineeSamples[] {
  if (children.length > 1) children.sort((a, b) => compareSites(a.site, b.site) || compareText(a.name, b.name));
  return children.map((child) => {
    const inlinee = countsOf(child).fill(newInlinee(child.name, lineOf(child.site), discriminatorOf(child.site)));
    if (child.children.length > 0) inlinee.inlinees = inlineesOf(child);
    return inlinee;
  });
}
