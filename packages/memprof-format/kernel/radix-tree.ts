// Lays out call stacks as versions 3 and 4 store them, in LLVM's order.
import { allocateDirty, heapTop, release } from "@profkit/primitives/kernel/heap";
import { get, getWide, give, lengthOf, newColumn, newVector, newWideColumn, set, setWide } from "./columns";

// The stack table.
let stackCount: u32 = 0;
let frameOf: usize = 0;
let callerOf: usize = 0;
let depthOf: usize = 0;
/** By stack: how many used stacks pass through it. */
let passing: usize = 0;
// By frame: its id, how many used stacks hold it, and the sum of its distances from their leaves.
let ids: usize = 0;
let uses: usize = 0;
let distances: usize = 0;

/** Gives the frame array, as rows of the frame table; the radix array; and where each stack that is `used` starts in it. */
export function buildRadixTree(
  frame: usize,
  caller: usize,
  depth: usize,
  used: usize,
  count: u32,
  frameIds: usize,
  frameCount: u32,
): void {
  stackCount = count;
  frameOf = frame;
  callerOf = caller;
  depthOf = depth;
  ids = frameIds;
  measureFrames(used, frameCount);
  const frames = newVector();
  for (let row: u32 = 0; row < frameCount; row++) if (getWide(uses, row) > 0) frames.push(row);
  const usedCount = lengthOf(frames);
  const ranks = ranksOf(sortFrames(frames.start, usedCount, false), usedCount, frameCount);
  const order = calleesBeforeCallers(ranks, usedCount);
  const frameArray = sortFrames(frames.start, usedCount, true);
  give(frameArray, 4 * usedCount);
  encode(used, order, ranksOf(frameArray, usedCount, frameCount));
}

function measureFrames(used: usize, frameCount: u32): void {
  passing = newColumn(stackCount);
  uses = newWideColumn(frameCount);
  distances = newWideColumn(frameCount);
  const mark = heapTop();
  const below = newWideColumn(stackCount);
  for (let row = stackCount - 1; row > 0; row--) {
    const frame = get(frameOf, row);
    const caller = get(callerOf, row);
    const through = get(passing, row) + load<u8>(used + row);
    set(passing, row, through);
    set(passing, caller, get(passing, caller) + through);
    setWide(uses, frame, getWide(uses, frame) + through);
    setWide(distances, frame, getWide(distances, frame) + getWide(below, row));
    setWide(below, caller, getWide(below, caller) + getWide(below, row) + through);
  }
  release(mark);
}

function comesFirst(a: u32, b: u32, mostUsedFirst: bool): bool {
  if (getWide(uses, a) !== getWide(uses, b)) return getWide(uses, a) > getWide(uses, b) === mostUsedFirst;
  if (mostUsedFirst && getWide(distances, a) !== getWide(distances, b))
    return getWide(distances, a) < getWide(distances, b);
  return getWide(ids, a) <= getWide(ids, b);
}

function sortFrames(frames: usize, count: u32, mostUsedFirst: bool): usize {
  let from = newColumn(count);
  let to = newColumn(count);
  memory.copy(from, frames, 4 * count);
  for (let width: u32 = 1; width < count; width *= 2) {
    for (let start: u32 = 0; start < count; start += 2 * width) {
      mergeRuns(from, to, start, min(start + width, count), min(start + 2 * width, count), mostUsedFirst);
    }
    const merged = to;
    to = from;
    from = merged;
  }
  return from;
}

function mergeRuns(from: usize, to: usize, start: u32, middle: u32, end: u32, mostUsedFirst: bool): void {
  for (let out = start, left = start, right = middle; out < end; out++) {
    const takesLeft = right === end || (left < middle && comesFirst(get(from, left), get(from, right), mostUsedFirst));
    set(to, out, get(from, takesLeft ? left++ : right++));
  }
}

function ranksOf(sorted: usize, count: u32, frameCount: u32): usize {
  const ranks = newColumn(frameCount);
  for (let rank: u32 = 0; rank < count; rank++) set(ranks, get(sorted, rank), rank);
  return ranks;
}

/** The stacks in post-order, with the callee of the highest rank first. The last is the empty one. */
function calleesBeforeCallers(ranks: usize, rankCount: u32): usize {
  const order = newColumn(stackCount);
  const mark = heapTop();
  const firstOfRank = newColumn(rankCount);
  // A row leaves the list of its rank as it joins that of its siblings, so one column links both.
  const next = newColumn(stackCount);
  const firstCallee = newColumn(stackCount);
  for (let row: u32 = 1; row < stackCount; row++) {
    if (get(passing, row) === 0) continue;
    // Most stacks are their caller's only callee, and need no rank.
    if (get(passing, row) === get(passing, get(callerOf, row))) {
      set(firstCallee, get(callerOf, row), row);
      continue;
    }
    const rank = get(ranks, get(frameOf, row));
    set(next, row, get(firstOfRank, rank));
    set(firstOfRank, rank, row);
  }
  for (let rank: u32 = 0; rank < rankCount; rank++) {
    for (let row = get(firstOfRank, rank); row !== 0; ) {
      const following = get(next, row);
      set(next, row, get(firstCallee, get(callerOf, row)));
      set(firstCallee, get(callerOf, row), row);
      row = following;
    }
  }
  listInPostOrder(order, firstCallee, next);
  release(mark);
  return order;
}

function listInPostOrder(order: usize, firstCallee: usize, sibling: usize): void {
  let count: u32 = 0;
  let row: u32 = 0;
  do {
    while (get(firstCallee, row) !== 0) row = get(firstCallee, row);
    set(order, count++, row);
    while (row !== 0 && get(sibling, row) === 0) {
      row = get(callerOf, row);
      set(order, count++, row);
    }
    row = get(sibling, row);
  } while (row !== 0);
}

// The array is filled from its end, so that a stack can jump forward to the callers that an earlier one wrote.
function encode(used: usize, order: usize, frameIndexes: usize): void {
  const capacity = 3 * stackCount;
  const elements = allocateDirty(4 * u64(capacity));
  const places = newColumn(stackCount);
  const starts = newColumn(stackCount);
  let free = capacity;
  for (let index: u32 = 0, stack: u32 = 1; stack !== 0; index++) {
    stack = get(order, index);
    if (load<u8>(used + stack) === 0) continue;
    let shared = stack;
    while (shared !== 0 && get(places, shared) === 0) shared = get(callerOf, shared);
    if (shared !== 0) {
      free--;
      set(elements, free, free - get(places, shared));
    }
    free -= get(depthOf, stack) - get(depthOf, shared);
    for (let row = stack, at = free; row !== shared; row = get(callerOf, row)) {
      set(elements, at, get(frameIndexes, get(frameOf, row)));
      set(places, row, at++);
    }
    set(elements, --free, get(depthOf, stack));
    set(starts, stack, free);
  }
  for (let stack: u32 = 0; stack < stackCount; stack++) set(starts, stack, get(starts, stack) - free);
  give(elements + 4 * free, 4 * (capacity - free));
  give(starts, 4 * stackCount);
}
