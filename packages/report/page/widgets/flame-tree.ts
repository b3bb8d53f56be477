import type { NameIndex, StackFrame } from "../../src/page-data.js";
import { groupBy, sumOf } from "../collections.js";

const NARROWEST_SHARE = 1 / 400;
// Past this many rows a frame must be ever wider to be drawn, which bounds the size of the picture.
const FULL_DETAIL_ROWS = 12;
const BUNDLE = { frames: 200, share: 0.08 };

export interface Stack {
  /** Outermost first. */
  readonly frames: readonly StackFrame[];
  /** How many innermost frames to pass over when those come first. */
  readonly skipped?: number;
}

export interface FlameSource<S extends Stack> {
  readonly stacks: readonly S[];
  readonly innermostFirst: boolean;
  weight(stack: S): number;
}

/** What fills the width: the frame at the end of `path` or, with a `range`, some of its children, widest first. */
export interface Zoom {
  readonly path: readonly NameIndex[];
  readonly range?: readonly [from: number, to: number];
}

/** A box of the graph: the root, a function, or a bundle of frames that are too narrow to draw. */
export interface FlameNode<S> {
  readonly name?: NameIndex;
  readonly zoom: Zoom;
  readonly stacks: readonly S[];
  readonly weight: number;
  /** The width to draw. It is less than `weight` for the frames above the zoomed one. */
  value: number;
  readonly parent?: FlameNode<S>;
  children: FlameNode<S>[];
}

interface Group<S> {
  readonly name?: NameIndex;
  readonly stacks: readonly S[];
  readonly weight: number;
}

/** The frame of a stack in a row of the graph. Row 0 is the one below the root. */
export function frameAt<S extends Stack>(source: FlameSource<S>, stack: S, row: number): StackFrame | undefined {
  return stack.frames.at(source.innermostFirst ? -1 - (stack.skipped ?? 0) - row : row);
}

/** Builds only the boxes that can be seen at one zoom. A zoom that no longer exists is followed as far as it goes. */
export function buildFlameTree<S extends Stack>(
  source: FlameSource<S>,
  zoom: Zoom,
): { root: FlameNode<S>; focus: FlameNode<S> } {
  const root = nodeOf({ stacks: source.stacks, weight: sumOf(source.stacks, source.weight) }, { path: [] });
  let focus = root;
  for (const name of zoom.path) {
    const group = groupsBelow(source, focus).find((candidate) => candidate.name === name);
    if (!group) break;
    focus = addFrame(focus, group);
  }
  let groups = groupsBelow(source, focus);
  if (zoom.range) {
    groups = groups.slice(...zoom.range);
    focus = addBundle(focus, groups, zoom.range[0]);
  }
  expand(source, focus, groups, focus.weight, 0);
  focus.value = Math.max(
    focus.weight,
    sumOf(focus.children, ({ value }) => value),
  );
  for (let above = focus.parent; above; above = above.parent) above.value = focus.value;
  return { root, focus };
}

function expand<S extends Stack>(
  source: FlameSource<S>,
  node: FlameNode<S>,
  groups: Group<S>[],
  whole: number,
  row: number,
): void {
  const narrowest = whole * NARROWEST_SHARE * Math.max(1, row / FULL_DETAIL_ROWS);
  let next = 0;
  for (; next < groups.length && groups[next].weight >= narrowest; next++) {
    const child = addFrame(node, groups[next]);
    expand(source, child, groupsBelow(source, child), whole, row + 1);
  }
  while (next < groups.length) {
    const from = next;
    let weight = 0;
    while (next < groups.length && (next - from < BUNDLE.frames || weight < whole * BUNDLE.share)) {
      weight += groups[next++].weight;
    }
    // Right below the zoomed frame, a bundle is widened and not dropped, so that zooming can reach every frame.
    if (weight < narrowest && row > 0) continue;
    addBundle(node, groups.slice(from, next), from + (node.zoom.range?.[0] ?? 0)).value = Math.max(weight, narrowest);
  }
}

function groupsBelow<S extends Stack>(source: FlameSource<S>, node: FlameNode<S>): Group<S>[] {
  const byName = groupBy(node.stacks, (stack) => frameAt(source, stack, node.zoom.path.length)?.name);
  return Array.from(byName, ([name, stacks]) => ({ name, stacks, weight: sumOf(stacks, source.weight) }))
    .filter(({ name, weight }) => name !== undefined && weight > 0)
    .sort((a, b) => b.weight - a.weight);
}

function addFrame<S>(parent: FlameNode<S>, group: Group<S>): FlameNode<S> {
  return nodeOf(group, { path: parent.zoom.path.concat(group.name ?? []) }, parent);
}

function addBundle<S>(parent: FlameNode<S>, groups: readonly Group<S>[], from: number): FlameNode<S> {
  const bundle = { stacks: groups.flatMap(({ stacks }) => stacks), weight: sumOf(groups, ({ weight }) => weight) };
  return nodeOf(bundle, { path: parent.zoom.path, range: [from, from + groups.length] }, parent);
}

function nodeOf<S>(group: Group<S>, zoom: Zoom, parent?: FlameNode<S>): FlameNode<S> {
  const node = { ...group, value: group.weight, zoom, parent, children: [] };
  parent?.children.push(node);
  return node;
}
