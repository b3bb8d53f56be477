// Adds up the ranges, branches or bare addresses of samples, for each binary and each stack of callers.
import { allocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { CALL, CONDITIONAL, EXTERNAL, NOT_CODE, PLAIN, RETURN } from "../src/binary/byte-kinds";
import {
  ADDRESS_TABLE,
  ADDRESSES,
  BRANCHES,
  COUNTED,
  MAX_BRANCHES,
  MAX_FRAMES,
  PARTED_STACK,
  RANGE_TABLE,
  ROOT_CONTEXT,
  STACKS,
} from "../src/recording/layout";
import { callBefore, fallsThrough, isInstruction, kindAt } from "./code";
import { enterProcess, offsetOf, translate } from "./regions";
import { sample } from "./sample";
import { allocateStacks, contextOf, EMPTY_STACK, forgetStacksIfMany, pop, push } from "./stacks";
import { Slot, Table } from "./table";

/** Whether a frame may be half made or half undone at an instruction, so that a stack taken there lacks a caller. */
declare function isInPrologueOrEpilogue(offset: i32): bool;

/** A frame inside the binary whose call is not known. Unlike `EXTERNAL`, it takes part in collapsing recursion. */
const UNKNOWN_CALL = -2;
const REJECTED = 2;

/** JavaScript reads the first five fields. */
@unmanaged
class Binary {
  /** The samples that were taken while its code ran. */
  running: f64;
  used: f64;
  unsureStack: f64;
  /** How many addresses or branches were checked against its instructions, and how many did not fit. */
  checked: f64;
  misfits: f64;
  /** Its place among the code offsets. */
  start: i32;
  byteLength: u32;

  /** The offset if it is in this binary, and else `EXTERNAL`, which has all bits set. */
  own(offset: i32): i32 {
    return offset | (i32(u32(offset - this.start) < this.byteLength) - 1);
  }
}

@unmanaged
class Branch {
  source: i32;
  target: i32;
}

let kind = ADDRESSES;
let useStacks = false;
let hadStacks = false;
let total: f64 = 0;
let incomplete: f64 = 0;
let binaries: usize = 0;
let binaryCount = 0;
let ranges = changetype<Table>(0);
let branches = changetype<Table>(0);
let addresses = changetype<Table>(0);
/** Without contexts: each branch with the end of the range that it starts, which takes one look-up for both. */
let steps = changetype<Table>(0);
let checkedLeaves = changetype<Table>(0);
// The sample's branches as code offsets, then those of them that touch one binary, and the calls of its stack.
let allBranches: usize = 0;
let ownBranches: usize = 0;
let ownCalls: usize = 0;

export function allocateCounter(count: i32, wantsContexts: bool): void {
  binaries = allocate(count * offsetof<Binary>());
  binaryCount = count;
  useStacks = wantsContexts;
  ranges = Table.create();
  branches = Table.create();
  addresses = Table.create();
  steps = Table.create();
  checkedLeaves = Table.create();
  allBranches = allocate(MAX_BRANCHES * offsetof<Branch>());
  ownBranches = allocate(MAX_BRANCHES * offsetof<Branch>());
  ownCalls = allocate(4 * MAX_FRAMES);
  allocateStacks();
  sample.allocate();
}

export function placeBinary(index: i32, start: i32, byteLength: u32): void {
  binaryAt(index).start = start;
  binaryAt(index).byteLength = byteLength;
}

export function figuresOf(index: i32): usize {
  return changetype<usize>(binaryAt(index));
}

export function recordingKind(): i32 {
  return kind;
}

export function totalSamples(): f64 {
  return total;
}

export function incompleteSamples(): f64 {
  return incomplete;
}

export function slotsOf(table: i32): usize {
  return tableAt(table).slots;
}

export function slotCountOf(table: i32): u32 {
  return 1 << tableAt(table).bits;
}

/** Counts the sample at hand, and clears it. */
export function countSample(): void {
  if (kind === ADDRESSES && sample.branchCount > 0) startBranches();
  hadStacks = hadStacks || sample.hasStack;
  total += sample.repeats;
  enterProcess(sample.pid);
  const mayBeOwn = translate(sample.branches, 2 * sample.branchCount, allBranches);
  let leaf = EXTERNAL;
  if (sample.frameCount > 0) leaf = offsetOf(load<u64>(sample.frames));
  else if (sample.branchCount > 0) leaf = branchAt(allBranches, 0).target;
  const isComplete = kind === ADDRESSES || (sample.branchCount > 0 && (sample.hasStack || kind === BRANCHES));
  if (!isComplete) incomplete += sample.repeats;
  for (let index = 0; index < binaryCount; index++) {
    const binary = binaryAt(index);
    if (binary.own(leaf) !== EXTERNAL) binary.running += sample.repeats;
    if (kind === ADDRESSES) countAddress(binary, binary.own(leaf));
    else if (isComplete && mayBeOwn) countBranches(binary, binary.own(leaf));
  }
  sample.clear();
}

/** Notes a sample that ran in a binary's file, at an offset where the binary at hand has no code. */
export function countStray(index: i32): void {
  binaryAt(index).checked++;
  binaryAt(index).misfits++;
}

// A recording of branches has the odd sample without any, and may begin with some.
function startBranches(): void {
  if (hadStacks && !sample.hasStack) fail(PARTED_STACK, 0, 0, 0);
  kind = sample.hasStack ? STACKS : BRANCHES;
  incomplete = total;
  for (let index = 0; index < binaryCount; index++) {
    const binary = binaryAt(index);
    binary.used = binary.checked = binary.misfits = 0;
  }
}

function countAddress(binary: Binary, leaf: i32): void {
  const found = kindAt(leaf);
  if (found === NOT_CODE) return;
  binary.checked++;
  if (found < PLAIN) {
    binary.misfits++;
    return;
  }
  binary.used += sample.repeats;
  add(addresses.slotOf(useStacks ? contextOf(callersIn(binary, leaf)) : ROOT_CONTEXT, leaf, leaf), sample.repeats);
}

function countBranches(binary: Binary, leaf: i32): void {
  const count = keepOwnBranches(binary);
  if (count === 0) return;
  if (kind === STACKS && hasUnsureStack(leaf)) {
    binary.unsureStack += sample.repeats;
    return;
  }
  binary.used += sample.repeats;
  if (kind === STACKS && useStacks) addWithStack(callersIn(binary, leaf), count);
  else addFlat(count);
}

/** Makes whatever is not an instruction of the binary `EXTERNAL`, and drops branches with no end inside. */
function keepOwnBranches(binary: Binary): i32 {
  let kept = 0;
  let checked = 0;
  let misfits = 0;
  for (let index = 0, count = sample.branchCount; index < count; index++) {
    const source = binary.own(branchAt(allBranches, index).source);
    const target = binary.own(branchAt(allBranches, index).target);
    const sourceKind = inline.always(kindAt(source));
    const targetKind = inline.always(kindAt(target));
    // The processor could predict none of these, so they are numbers, 0 or 1.
    const leavesCode = i32(sourceKind !== NOT_CODE);
    const entersCode = i32(targetKind !== NOT_CODE);
    const isSourceOwn = i32(sourceKind >= PLAIN);
    const isTargetOwn = i32(targetKind >= PLAIN);
    // An interrupt can leave from any instruction, but only a branch leads to the binary's own code.
    const isSourceUnfit = leavesCode & i32(sourceKind < PLAIN + entersCode * (CONDITIONAL - PLAIN));
    checked += leavesCode | entersCode;
    misfits += isSourceUnfit | (entersCode & ~isTargetOwn);
    const own = branchAt(ownBranches, kept);
    own.source = source | (isSourceOwn - 1);
    own.target = target | (isTargetOwn - 1);
    kept += isSourceOwn | isTargetOwn;
  }
  binary.checked += checked;
  binary.misfits += misfits;
  return kept;
}

function hasUnsureStack(leaf: i32): bool {
  if (!isInstruction(leaf)) return false;
  const slot = checkedLeaves.slotOf(leaf, 0, 0);
  if (slot.value === 0) slot.value = isInPrologueOrEpilogue(leaf) ? REJECTED : COUNTED;
  return slot.value === REJECTED;
}

function addFlat(count: i32): void {
  let end = EXTERNAL;
  for (let index = 0; index < count; index++) {
    const branch = branchAt(ownBranches, index);
    if (branch.target !== EXTERNAL) add(steps.slotOf(end, branch.source, branch.target), sample.repeats);
    end = branch.source;
  }
}

/** Call this before the tables are read. */
export function settleSteps(): void {
  for (let index: u32 = 0; index < u32(1) << steps.bits; index++) {
    const step = changetype<Slot>(steps.slots + index * offsetof<Slot>());
    if (step.value === 0) continue;
    add(branches.slotOf(ROOT_CONTEXT, step.second, step.third), step.count);
    if (step.first !== EXTERNAL) addRange(ROOT_CONTEXT, step.third, step.first, step.count);
  }
  steps.clear();
}

/** Walks back in time from the sampled stack: undoing a call takes a frame off, and undoing a return puts one on. */
function addWithStack(callers: i32, count: i32): void {
  let stack = callers;
  let isLost = false;
  let end = EXTERNAL;
  for (let index = 0; index < count; index++) {
    const source = branchAt(ownBranches, index).source;
    const target = branchAt(ownBranches, index).target;
    const isRange = target !== EXTERNAL && end !== EXTERNAL && addRange(contextOf(stack), target, end, sample.repeats);
    // Where a branch is missing from the record, the older ones are counted with no context.
    if (!isRange && index > 0 && (target !== EXTERNAL || end !== EXTERNAL)) isLost = true;
    stack = isLost ? EMPTY_STACK : stackBefore(stack, source, target);
    if (target !== EXTERNAL)
      add(branches.slotOf(source === EXTERNAL ? ROOT_CONTEXT : contextOf(stack), source, target), sample.repeats);
    end = source;
  }
}

function stackBefore(stack: i32, source: i32, target: i32): i32 {
  const flow = kindAt(source);
  if (flow === CALL) return pop(stack, source);
  if (flow !== RETURN && source !== EXTERNAL) return stack;
  if (target === EXTERNAL) return push(stack, EXTERNAL);
  const call = callBefore(target);
  if (call !== EXTERNAL) return push(stack, call);
  return source === EXTERNAL ? pop(stack, EXTERNAL) : push(stack, UNKNOWN_CALL);
}

/** Turns the sample's return addresses into a stack of calls. One that follows no call is garbage, as is all beyond it. */
function callersIn(binary: Binary, leaf: i32): i32 {
  let isExternal = !isInstruction(leaf);
  let depth = 0;
  for (let index = 1; index < sample.frameCount; index++) {
    const frame = binary.own(offsetOf(load<u64>(sample.frames + 8 * index)));
    const wasExternal = isExternal;
    isExternal = !isInstruction(frame);
    if (isExternal && wasExternal) continue;
    const call = isExternal ? EXTERNAL : callBefore(frame);
    if (call === EXTERNAL && !isExternal) break;
    store<i32>(ownCalls + 4 * depth++, call);
  }
  forgetStacksIfMany();
  let stack = EMPTY_STACK;
  while (depth > 0) stack = push(stack, load<i32>(ownCalls + 4 * --depth));
  return stack;
}

/** False if the range cannot have run. */
function addRange(context: i32, start: i32, end: i32, count: f64): bool {
  const slot = ranges.slotOf(context, start, end);
  if (slot.value === 0) slot.value = fallsThrough(start, end) ? COUNTED : REJECTED;
  slot.count += count;
  return slot.value === COUNTED;
}

function add(slot: Slot, count: f64): void {
  slot.value = COUNTED;
  slot.count += count;
}

function binaryAt(index: i32): Binary {
  return changetype<Binary>(binaries + index * offsetof<Binary>());
}

function branchAt(list: usize, index: i32): Branch {
  return changetype<Branch>(list + index * offsetof<Branch>());
}

function tableAt(table: i32): Table {
  return table === RANGE_TABLE ? ranges : table === ADDRESS_TABLE ? addresses : branches;
}
