import { FormatError, halvesOf } from "@profkit/primitives";
import { EMPTY_STACK, type StackTable } from "../model/heap-profile.js";

/** Call stacks as versions 3 and 4 store them. */
export interface RadixTree {
  /** The frame array, as rows of the frame table. */
  readonly frames: readonly number[];
  readonly elements: Int32Array;
  /** By row of the stack table, for the stacks that are used: the index of its depth in `elements`. */
  readonly starts: Uint32Array;
}

// A jump is a negative 32-bit distance.
const MAX_ELEMENTS = 2 ** 31;

/** Lays out the stacks for which `used` is 1, in LLVM's order. `maxElements` is the reach of a call stack id. */
export function buildRadixTree(
  stacks: StackTable,
  used: Uint8Array,
  frameIds: BigUint64Array,
  maxElements: number = MAX_ELEMENTS,
): RadixTree {
  const { passing, uses, positions } = measureFrames(stacks, used, frameIds.length);
  const ids = halvesOf(frameIds);
  const byId = (a: number, b: number): number => ids[2 * a + 1] - ids[2 * b + 1] || ids[2 * a] - ids[2 * b];
  const frames = Array.from(uses.keys()).filter((frame) => uses[frame] > 0);
  frames.sort((a, b) => uses[a] - uses[b] || byId(a, b));
  const order = calleesBeforeCallers(stacks, passing, ranksOf(frames, uses.length));
  frames.sort((a, b) => uses[b] - uses[a] || positions[a] - positions[b] || byId(a, b));
  const tree = encode(stacks, used, order, ranksOf(frames, uses.length));
  if (tree.elements.length > maxElements) {
    throw new FormatError({
      code: "limit",
      message: `the call stacks need ${tree.elements.length} array elements; their ids reach ${maxElements}`,
      remedy: "Write MemProf version 2, whose ids have 64 bits.",
    });
  }
  return { frames, ...tree };
}

/** How many used stacks pass through each row, how many hold each frame, and the sum of its distances from their leaves. */
function measureFrames(
  stacks: StackTable,
  used: Uint8Array,
  frameCount: number,
): { passing: Uint32Array; uses: Float64Array; positions: Float64Array } {
  const passing = new Uint32Array(used);
  const distances = new Float64Array(stacks.length);
  const uses = new Float64Array(frameCount);
  const positions = new Float64Array(frameCount);
  for (let row = stacks.length - 1; row > EMPTY_STACK; row--) {
    uses[stacks.frame[row]] += passing[row];
    positions[stacks.frame[row]] += distances[row];
    passing[stacks.caller[row]] += passing[row];
    distances[stacks.caller[row]] += distances[row] + passing[row];
  }
  return { passing, uses, positions };
}

function ranksOf(sorted: readonly number[], frameCount: number): Uint32Array {
  const ranks = new Uint32Array(frameCount);
  for (let rank = 0; rank < sorted.length; rank++) ranks[sorted[rank]] = rank;
  return ranks;
}

/** The rows of the tree in post-order, with the callee of the highest rank first. */
function calleesBeforeCallers(stacks: StackTable, passing: Uint32Array, ranks: Uint32Array): Uint32Array {
  const firstOfRank = new Uint32Array(ranks.length);
  const next = new Uint32Array(stacks.length);
  for (let row = 1; row < stacks.length; row++) {
    if (passing[row] === 0) continue;
    next[row] = firstOfRank[ranks[stacks.frame[row]]];
    firstOfRank[ranks[stacks.frame[row]]] = row;
  }
  const firstCallee = new Uint32Array(stacks.length);
  const sibling = new Uint32Array(stacks.length);
  for (let rank = 0; rank < ranks.length; rank++) {
    for (let row = firstOfRank[rank]; row !== EMPTY_STACK; row = next[row]) {
      sibling[row] = firstCallee[stacks.caller[row]];
      firstCallee[stacks.caller[row]] = row;
    }
  }
  return postOrder(stacks.caller, firstCallee, sibling);
}

function postOrder(caller: Uint32Array, firstCallee: Uint32Array, sibling: Uint32Array): Uint32Array {
  const order = new Uint32Array(caller.length);
  let count = 0;
  for (let row = EMPTY_STACK; ; row = sibling[row]) {
    while (firstCallee[row] !== EMPTY_STACK) row = firstCallee[row];
    order[count++] = row;
    while (row !== EMPTY_STACK && sibling[row] === EMPTY_STACK) {
      row = caller[row];
      order[count++] = row;
    }
    if (row === EMPTY_STACK) return order.subarray(0, count);
  }
}

// The array is filled from its end, so that a stack can jump forward to the callers that an earlier one wrote.
function encode(
  stacks: StackTable,
  used: Uint8Array,
  order: Uint32Array,
  frameIndexes: Uint32Array,
): Omit<RadixTree, "frames"> {
  const elements = new Int32Array(3 * order.length);
  const places = new Uint32Array(stacks.length);
  const starts = new Uint32Array(stacks.length);
  let free = elements.length;
  for (let i = 0; i < order.length; i++) {
    const stack = order[i];
    if (!used[stack]) continue;
    let shared = stack;
    while (shared !== EMPTY_STACK && places[shared] === 0) shared = stacks.caller[shared];
    if (shared !== EMPTY_STACK) elements[--free] = free - places[shared];
    free -= stacks.depth[stack] - stacks.depth[shared];
    for (let row = stack, at = free; row !== shared; row = stacks.caller[row], at++) {
      elements[at] = frameIndexes[stacks.frame[row]];
      places[row] = at;
    }
    elements[--free] = stacks.depth[stack];
    starts[stack] = free;
  }
  for (let i = 0; i < order.length; i++) starts[order[i]] -= free;
  return { elements: elements.subarray(free), starts };
}
