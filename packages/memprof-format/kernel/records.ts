// Turns a dump's blocks into contexts and the records of functions, in the order that LLVM gives them.
import { inSteps } from "@profkit/primitives/kernel/steps";
import { Vector } from "@profkit/primitives/kernel/vector";
import { NO_CALLER, NO_GAP } from "../src/protocol";
import { get, getWide, giveVector, lengthOf, newColumn, newVector, newWideColumn, set } from "./columns";
import { Frames } from "./frames";
import { giveByRecord } from "./sites";
import { newStackTree, StackTree } from "./stacks";

// A guess at the stack rows, and at the sites, that a block adds.
const ROWS_A_BLOCK: u32 = 8;
const MOST_ROWS_RESERVED: u32 = 1 << 23;

let frames = changetype<Frames>(0);
let tree = changetype<StackTree>(0);
/** By function: its record plus 1. Records keep the order in which they are first needed. */
let recordOf: usize = 0;
let recordGuids = changetype<Vector>(0);
// Pairs of a record and a context or stack.
let allocSites = changetype<Vector>(0);
let callSites = changetype<Vector>(0);
/** By location: the index in `chains` from which on its functions list it as a call site. */
let listedFrom: usize = 0;
/** By function: the last round of `listCallSite` that met it. */
let metInRound: usize = 0;
let round: u32 = 0;
/** By location: the stack that it was last reached from plus 1, and the stack that this gave. Most have one caller. */
let lastSteps: usize = 0;
// The blocks.
let blockStacks: usize = 0;
let stackStart: usize = 0;
let keepsAll = false;
/** By block: its first address that has frames. */
let leaves: usize = 0;
let kept = changetype<Vector>(0);
let keptStacks = changetype<Vector>(0);
let gaps = changetype<Vector>(0);

/**
 * Gives the blocks that are kept and their stacks; the stack table; the record table; and, for the blocks with a gap,
 * triples of the block, the cause and whether nothing of it was placed. Those are kept only with `everyBlock`.
 */
export function buildRecords(
  address: usize,
  stacks: usize,
  blockCount: u32,
  stackStarts: usize,
  everyBlock: bool,
): void {
  start(changetype<Frames>(address));
  blockStacks = stacks;
  stackStart = stackStarts;
  keepsAll = everyBlock;
  // A block or a location adds at most one fork to the tree.
  tree.reserve(min(ROWS_A_BLOCK * blockCount, MOST_ROWS_RESERVED), blockCount + frames.locationRows.count);
  allocSites.reserve(8 * u64(min(ROWS_A_BLOCK * blockCount, MOST_ROWS_RESERVED)));
  kept = newVector(4 * u64(blockCount));
  keptStacks = newVector(4 * u64(blockCount));
  gaps = newVector(12 * u64(blockCount));
  leaves = newColumn(blockCount);
  inSteps(blockCount, addBlocks);
  inSteps(blockCount, listCallSites);
  giveVector(kept);
  giveVector(keptStacks);
  tree.giveColumns();
  giveVector(recordGuids);
  giveByRecord(allocSites, lengthOf(recordGuids) / 2, 0);
  giveByRecord(callSites, lengthOf(recordGuids) / 2, 0);
  giveVector(gaps);
}

function addBlocks(firstBlock: u32, endBlock: u32): void {
  for (let block = firstBlock; block < endBlock; block++) {
    const first = get(stackStart, get(blockStacks, block));
    const end = get(stackStart, get(blockStacks, block) + 1);
    const leaf = findLeaf(first, end);
    set(leaves, block, leaf);
    noteGap(block, first, leaf, leaf === end);
    if (leaf === end && !keepsAll) continue;
    if (leaf < end) addAllocSites(get(frames.ofAddress, leaf), lengthOf(kept));
    kept.push(block);
    keptStacks.push(stackOfAddresses(leaf, keepsAll ? endOfSource(leaf, end) : end));
  }
}

function listCallSites(firstBlock: u32, endBlock: u32): void {
  for (let block = firstBlock; block < endBlock; block++) {
    addCallSites(get(leaves, block), get(stackStart, get(blockStacks, block) + 1));
  }
}

function start(built: Frames): void {
  frames = built;
  tree = newStackTree();
  recordOf = newColumn(frames.functionRows.count);
  metInRound = newColumn(frames.functionRows.count);
  round = 0;
  lastSteps = newWideColumn(frames.locationRows.count);
  recordGuids = newVector();
  allocSites = newVector();
  callSites = newVector();
  listedFrom = newColumn(frames.locationRows.count);
  memory.copy(listedFrom, frames.chainStart + 4, 4 * frames.locationRows.count);
}

function chainStart(location: u32): u32 {
  return get(frames.chainStart, location);
}

function ownerAt(link: u32): u32 {
  return get(frames.owner.start, get(frames.chains.start, link));
}

/** The first address that has frames, or `end`. */
function findLeaf(first: u32, end: u32): u32 {
  let at = first;
  while (at < end && chainStart(get(frames.ofAddress, at)) === chainStart(get(frames.ofAddress, at) + 1)) at++;
  return at;
}

/** Beyond the last frame with debug info lie the C library's start-up code, and words that are no return address. */
function endOfSource(leaf: u32, end: u32): u32 {
  for (let at = end; at > leaf; at--) {
    const location = get(frames.ofAddress, at - 1);
    if (get(frames.isStandIn, location) === 0 && chainStart(location) < chainStart(location + 1)) return at;
  }
  return end;
}

function noteGap(block: u32, first: u32, leaf: u32, isLost: bool): void {
  let cause = isLost ? NO_CALLER : NO_GAP;
  // The first address is always in the runtime's allocator.
  for (let at = first + 1; at < leaf && cause < 0; at++) {
    if (get(frames.isRuntime, get(frames.ofAddress, at)) === 0) cause = get(frames.ofAddress, at);
  }
  if (cause === NO_GAP) return;
  gaps.push(block);
  gaps.push(cause);
  gaps.push(u32(isLost));
}

function stackOfAddresses(first: u32, end: u32): u32 {
  let stack: u32 = 0;
  for (let at = end; at > first; at--) {
    const location = get(frames.ofAddress, at - 1);
    const step = lastSteps + 8 * location;
    stack = load<u32>(step) === stack + 1 ? load<u32>(step, 4) : stepInto(location, stack);
  }
  return stack;
}

function stepInto(location: u32, caller: u32): u32 {
  let stack = caller;
  for (let link = chainStart(location + 1); link > chainStart(location); link--) {
    stack = tree.extend(stack, get(frames.chains.start, link - 1));
  }
  store<u32>(lastSteps + 8 * location, caller + 1);
  store<u32>(lastSteps + 8 * location, stack, 4);
  return stack;
}

function addSite(sites: Vector, owner: u32, value: u32): void {
  if (get(recordOf, owner) === 0) {
    store<u64>(recordGuids.extend(8), getWide(frames.functionGuids.start, owner));
    set(recordOf, owner, lengthOf(recordGuids) / 2);
  }
  store<u64>(inline.always(sites.extend(8)), u64(get(recordOf, owner) - 1) | (u64(value) << 32));
}

/** Each function of the inline chain of a context's first location lists the context. */
function addAllocSites(location: u32, context: u32): void {
  for (let link = chainStart(location); link < chainStart(location + 1); link++)
    addSite(allocSites, ownerAt(link), context);
}

/** Each function of a location's inline chain lists it as a call site, but for the one that only allocates there. */
function addCallSites(leaf: u32, end: u32): void {
  for (let at = leaf; at < end; at++) {
    const location = get(frames.ofAddress, at);
    const from = chainStart(location) + u32(at === leaf);
    if (from < get(listedFrom, location)) listCallSite(at, from);
  }
}

// A function lists a location once, even if it is in the inline chain twice.
function listCallSite(at: u32, from: u32): void {
  const location = get(frames.ofAddress, at);
  const to = get(listedFrom, location);
  const stack = stackOfAddresses(at, at + 1);
  round++;
  for (let link = to; link < chainStart(location + 1); link++) set(metInRound, ownerAt(link), round);
  for (let link = from; link < to; link++) {
    if (get(metInRound, ownerAt(link)) !== round) addSite(callSites, ownerAt(link), stack);
    set(metInRound, ownerAt(link), round);
  }
  set(listedFrom, location, from);
}
