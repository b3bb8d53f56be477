import { nameHash } from "@profkit/llvm-support";
import { compareU64 } from "@profkit/primitives";
import { discriminatorOf, lineOf, NO_SITE, type Site } from "../binary/site.js";
import { inserted } from "./inserted.js";

/** A node with more children than this has an index of them. */
const FEW_CHILDREN = 8;

/** A function that is called, or inlined, at a site of its parent. The root stands for no function. */
export class CallNode<Value> {
  readonly name: string;
  site: Site = NO_SITE;
  parent: CallNode<Value> | undefined;
  value: Value | undefined;
  children: CallNode<Value>[] = [];
  private byName: Map<string, CallNode<Value>[]> | undefined;

  constructor(name = "") {
    this.name = name;
  }

  /** Whether it is a function with no caller. */
  get isTopLevel(): boolean {
    return this.parent !== undefined && this.parent.parent === undefined;
  }

  find(site: Site, name: string): CallNode<Value> | undefined {
    const candidates = this.byName ? this.byName.get(name) : this.children;
    if (!candidates) return undefined;
    for (let index = 0; index < candidates.length; index++) {
      if (candidates[index].site === site && candidates[index].name === name) return candidates[index];
    }
    return undefined;
  }

  /** Finds a child, or adds it. */
  child(site: Site, name: string): CallNode<Value> {
    return this.find(site, name) ?? this.adopt(new CallNode(name), site);
  }

  adopt(child: CallNode<Value>, site: Site): CallNode<Value> {
    child.parent = this;
    child.site = site;
    this.children = inserted(this.children, this.children.length, child);
    if (this.byName) addByName(this.byName, child);
    else if (this.children.length > FEW_CHILDREN) this.byName = this.children.reduce(addByName, new Map());
    return child;
  }

  detach(): void {
    for (const list of [this.parent?.children, this.parent?.byName?.get(this.name)])
      list?.splice(list.indexOf(this), 1);
  }

  /** All the nodes below, level by level. */
  descendants(order?: HashOrder): CallNode<Value>[] {
    const nodes: CallNode<Value>[] = [this];
    for (let at = 0; at < nodes.length; at++) {
      const children = order ? order.childrenOf(nodes[at]) : nodes[at].children;
      for (let index = 0; index < children.length; index++) nodes.push(children[index]);
    }
    return nodes.slice(1);
  }
}

function addByName<Node extends { readonly name: string }>(
  index: Map<string, Node[]>,
  node: Node,
): Map<string, Node[]> {
  const namesakes = index.get(node.name);
  if (namesakes) namesakes.push(node);
  else index.set(node.name, [node]);
  return index;
}

/** LLVM visits a node's children by a hash of name and site. Ties are broken in that order, so results depend on it. */
export class HashOrder {
  private readonly hashes = new Map<string, bigint>();

  hashOf(name: string): bigint {
    let hash = this.hashes.get(name);
    if (hash === undefined) {
      hash = nameHash(name);
      this.hashes.set(name, hash);
    }
    return hash;
  }

  childrenOf<Value>({ children }: CallNode<Value>): CallNode<Value>[] {
    if (children.length < 2) return children;
    const keyed = children.map((child) => {
      const place = (BigInt(discriminatorOf(child.site)) << 32n) | BigInt(lineOf(child.site));
      const key = this.hashOf(child.name) + 33n * place;
      return { child, key: BigInt.asUintN(64, key) };
    });
    return keyed.sort((a, b) => compareU64(a.key, b.key)).map(({ child }) => child);
  }
}
