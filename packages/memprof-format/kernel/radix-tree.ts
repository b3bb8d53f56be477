// Lays out call stacks as versions 3 and 4 store them, in LLVM's order. A stack with all that it calls takes one run of the
// array: its own depth and jump if it is used, its callees' runs by rising rank, and then its frame. Each callee's run
// but the last ends in a jump to that frame. The steps sweep columns, as walking the tree would miss the cache at each row.
import { allocateDirty, allocateFilled, heapTop, release } from "@profkit/primitives/kernel/heap";
import { inSteps } from "@profkit/primitives/kernel/steps";
import { Vector } from "@profkit/primitives/kernel/vector";
import { get, getWide, give, lengthOf, newColumn, newVector, newWideColumn, set, setWide } from "./columns";

@unmanaged
class Run {
  /** How many used stacks pass through it. */
  passing: u32;
  /** Its elements, without the jump that may follow. 0 if no used stack passes through it. */
  length: u32;
  /** Where it starts among its siblings. Once it is written: its frame's place in the array. */
  start: u32;
  /** How much its callees have been given so far. Once it is written: where their runs start. */
  taken: u32;

  /** Until it is measured, those two hold the sum of its distances from the leaves below it. */
  @inline get distance(): u64 {
    return load<u64>(changetype<usize>(this), offsetof<Run>("start"));
  }

  @inline set distance(sum: u64) {
    store<u64>(changetype<usize>(this), sum, offsetof<Run>("start"));
  }
}

const RUN_BYTES: u32 = 16;

// The stack table.
let stackCount: u32 = 0;
let frameOf: usize = 0;
let callerOf: usize = 0;
let depthOf: usize = 0;
let isUsed: usize = 0;
let runs: usize = 0;
// By frame: its id, how many used stacks hold it, and the sum of its distances from their leaves.
let ids: usize = 0;
let uses: usize = 0;
let distances: usize = 0;
/** By frame: first its rank, and then its index in the frame array. */
let places: usize = 0;
/** Pairs of a stack that shares its caller's run with a sibling or with the caller's own use, and its frame's rank. */
let forks = changetype<Vector>(0);
let rankStarts: usize = 0;
let forksByRank: usize = 0;
let elements: usize = 0;
let starts: usize = 0;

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
  isUsed = used;
  ids = frameIds;
  runs = allocateFilled(u64(RUN_BYTES) * stackCount);
  uses = newWideColumn(frameCount);
  distances = newWideColumn(frameCount);
  inSteps(stackCount - 1, measure);
  const frames = newVector();
  for (let row: u32 = 0; row < frameCount; row++) if (getWide(uses, row) > 0) frames.push(row);
  const usedCount = lengthOf(frames);
  places = ranksOf(sortFrames(frames.start, usedCount, false), usedCount, frameCount);
  placeSiblings(usedCount);
  const frameArray = sortFrames(frames.start, usedCount, true);
  give(frameArray, 4 * usedCount);
  places = ranksOf(frameArray, usedCount, frameCount);
  giveElements();
}

function runOf(stack: u32): Run {
  return changetype<Run>(runs + RUN_BYTES * stack);
}

function measure(first: u32, end: u32): void {
  for (let row = stackCount - 1 - first; row > stackCount - 1 - end; row--) {
    const run = runOf(row);
    const used = u32(load<u8>(isUsed + row));
    const passing = run.passing + used;
    if (passing === 0) continue;
    const frame = get(frameOf, row);
    const caller = get(callerOf, row);
    const above = runOf(caller);
    const distance = run.distance;
    run.passing = passing;
    run.length += 2 * used;
    run.distance = 0;
    above.passing += passing;
    above.length += run.length + u32(caller !== 0);
    above.distance += distance + passing;
    setWide(uses, frame, getWide(uses, frame) + passing);
    setWide(distances, frame, getWide(distances, frame) + distance);
  }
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

function placeSiblings(rankCount: u32): void {
  const mark = heapTop();
  runOf(0).taken = 0;
  rankStarts = newColumn(rankCount + 1);
  forks = newVector(8 * u64(stackCount));
  inSteps(stackCount - 1, listForks);
  for (let rank: u32 = 1; rank < rankCount; rank++)
    set(rankStarts, rank, get(rankStarts, rank) + get(rankStarts, rank - 1));
  const count = lengthOf(forks) / 2;
  forksByRank = allocateDirty(4 * u64(count));
  for (let fork: u32 = 0; fork < count; fork++) {
    const rank = get(forks.start, 2 * fork + 1);
    set(forksByRank, get(rankStarts, rank), get(forks.start, 2 * fork));
    set(rankStarts, rank, get(rankStarts, rank) + 1);
  }
  inSteps(count, placeForks);
  release(mark);
}

// Most stacks are their caller's only callee, and need no rank.
function listForks(first: u32, end: u32): void {
  const list = forks.start;
  let count = lengthOf(forks) / 2;
  for (let row = stackCount - 1 - first; row > stackCount - 1 - end; row--) {
    const passing = runOf(row).passing;
    const isFork = u32(passing !== 0) & u32(passing !== runOf(get(callerOf, row)).passing);
    const rank = get(places, get(frameOf, row));
    setWide(list, count, u64(row) | (u64(rank) << 32));
    count += isFork;
    set(rankStarts, rank + 1, get(rankStarts, rank + 1) + isFork);
  }
  forks.byteLength = 8 * count;
}

function placeForks(first: u32, end: u32): void {
  for (let fork = first; fork < end; fork++) {
    const run = runOf(get(forksByRank, fork));
    const caller = get(callerOf, get(forksByRank, fork));
    const above = runOf(caller);
    run.start = above.taken;
    above.taken += run.length + u32(caller !== 0);
  }
}

// The empty stack has no frame, and so no jump either.
function giveElements(): void {
  const length = runOf(0).length + load<u8>(isUsed);
  elements = allocateDirty(4 * u64(length + 1));
  starts = allocateDirty(4 * u64(stackCount));
  set(starts, 0, 0);
  set(elements, 0, 0);
  runOf(0).taken = load<u8>(isUsed);
  inSteps(stackCount - 1, encode);
  give(elements, 4 * length);
  give(starts, 4 * stackCount);
}

function encode(first: u32, end: u32): void {
  for (let row = first + 1; row <= end; row++) {
    const run = runOf(row);
    const caller = get(callerOf, row);
    const above = runOf(caller);
    const start = run.start + above.taken;
    set(starts, row, start);
    if (run.length === 0) continue;
    const used = u32(load<u8>(isUsed + row));
    const place = start + run.length - 1;
    run.taken = start + 2 * used;
    run.start = place;
    if (used !== 0) {
      set(elements, start, get(depthOf, row));
      // A leaf's frame comes in place of this jump.
      set(elements, start + 1, start + 1 - place);
    }
    set(elements, place, get(places, get(frameOf, row)));
    if (caller !== 0 && place + 1 !== above.start) set(elements, place + 1, place + 1 - above.start);
  }
}
