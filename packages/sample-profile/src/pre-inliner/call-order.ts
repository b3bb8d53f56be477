import { compareText } from "@profkit/sample-format";
import type { CountNode } from "../generate/count-tree.js";

/** A function in the graph of recorded calls. */
interface Vertex {
  readonly name: string;
  readonly weights: Map<Vertex, number>;
  /** By name. */
  callees: Vertex[];
  /** When the search for cycles reached it, counting from 1, and the earliest such time that it leads back to. */
  reached: number;
  earliest: number;
}

interface Edge {
  readonly caller: Vertex;
  readonly callee: Vertex;
  readonly weight: number;
}

/** How often a context was called: what its caller saw or what it saw itself, whichever is more. */
export function callCountOf({ parent, site, name, value }: CountNode): number {
  return Math.max(parent?.value?.callsTo(site, name) ?? 0, value?.entries ?? 0);
}

/** The names of some contexts' functions, each caller before its callees as far as cycles allow. Cold calls are ignored. */
export function callersFirst(contexts: readonly CountNode[], coldCount: number, sortCycles: boolean): string[] {
  return components(callGraph(contexts, coldCount))
    .reverse()
    .flatMap((component) => (sortCycles && component.length > 1 ? byHeaviestCalls(component) : component.reverse()))
    .map(({ name }) => name);
}

/** Parents must come before their children. */
function callGraph(contexts: readonly CountNode[], coldCount: number): Vertex[] {
  const vertices = new Map<string, Vertex>();
  for (const context of contexts) {
    const { name, parent, value } = context;
    const callee = vertices.get(name) ?? { name, weights: new Map(), callees: [], reached: 0, earliest: 0 };
    vertices.set(name, callee);
    const weights = parent && !context.isTopLevel ? vertices.get(parent.name)?.weights : undefined;
    weights?.set(callee, (weights.get(callee) ?? 0) + (value && parent?.value ? callCountOf(context) : 0));
  }
  const byName = (a: Vertex, b: Vertex): number => compareText(a.name, b.name);
  for (const vertex of vertices.values()) {
    for (const [callee, weight] of vertex.weights)
      if (weight > coldCount || coldCount === 0) vertex.callees.push(callee);
    vertex.callees.sort(byName);
  }
  return [...vertices.values()].sort(byName);
}

/** Tarjan's strongly connected components: callees come first, and in a component the last reached comes first. */
function components(vertices: readonly Vertex[]): Vertex[][] {
  const found: Vertex[][] = [];
  const open: Vertex[] = [];
  const path: { readonly vertex: Vertex; next: number }[] = [];
  let clock = 0;
  const enter = (vertex: Vertex): void => {
    vertex.reached = vertex.earliest = ++clock;
    open.push(vertex);
    path.push({ vertex, next: 0 });
  };
  for (const start of vertices) {
    if (start.reached === 0) enter(start);
    while (path.length > 0) {
      const step = path[path.length - 1];
      const { vertex } = step;
      const callee = vertex.callees[step.next];
      if (callee?.reached === 0) {
        enter(callee);
      } else if (callee) {
        vertex.earliest = Math.min(vertex.earliest, callee.earliest);
        step.next++;
      } else {
        path.pop();
        if (vertex.earliest < vertex.reached) continue;
        const component = open.splice(open.lastIndexOf(vertex)).reverse();
        for (const member of component) member.earliest = Infinity;
        found.push(component);
      }
    }
  }
  return found;
}

/** Breaks a component's cycles at their lightest calls, and puts callers first by the calls that are left. */
function byHeaviestCalls(component: readonly Vertex[]): Vertex[] {
  const members = new Set(component);
  const edges = component
    .flatMap((caller) => caller.callees.map((callee) => ({ caller, callee, weight: caller.weights.get(callee) ?? 0 })))
    .filter(({ callee }) => members.has(callee))
    .sort((a, b) => b.weight - a.weight);
  const callersLeft = new Map(component.map((vertex) => [vertex, new Set<Vertex>()]));
  for (const { caller, callee } of spanningTree(edges)) callersLeft.get(callee)?.add(caller);
  const order = [...new Set(edges.map(({ caller }) => caller))].filter((vertex) => callersLeft.get(vertex)?.size === 0);
  for (const vertex of order) {
    for (const callee of vertex.callees) {
      const callers = callersLeft.get(callee);
      if (callers?.delete(vertex) && callers.size === 0) order.push(callee);
    }
  }
  return order;
}

/** Takes each edge in turn unless its ends are already connected. */
function spanningTree(edges: readonly Edge[]): Edge[] {
  const leaders = new Map<Vertex, Vertex>();
  function leaderOf(vertex: Vertex): Vertex {
    let leader = vertex;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    if (leader !== vertex) leaders.set(vertex, leader);
    return leader;
  }
  return edges.filter(({ caller, callee }) => {
    const [first, second] = [leaderOf(caller), leaderOf(callee)];
    if (first !== second) leaders.set(second, first);
    return first !== second;
  });
}
