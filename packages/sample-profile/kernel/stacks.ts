// Gives each stack of calls a number, so that a call can be put on or taken off in one step.
import { allocate } from "@profkit/primitives/kernel/heap";
import { EXTERNAL } from "../src/binary/byte-kinds";
import { MAX_BRANCHES, MAX_FRAMES, ROOT_CONTEXT } from "../src/recording/layout";
import { Table } from "./table";

/** The number of the context for some calls, innermost first, each an `i32`. */
declare function contextOfCalls(calls: usize, count: i32): i32;

export const EMPTY_STACK = 0;
const MAX_CACHED_STACKS = 1 << 18;
const MAX_DEPTH = MAX_FRAMES + MAX_BRANCHES;
const UNKNOWN_CONTEXT = -1;

@unmanaged
class Stack {
  parent: i32;
  call: i32;
  context: i32;
}

let children = changetype<Table>(0);
let stacks: usize = 0;
let stackCount = 0;
let calls: usize = 0;

export function allocateStacks(): void {
  children = Table.create();
  stacks = allocate((MAX_CACHED_STACKS + MAX_DEPTH) * offsetof<Stack>());
  calls = allocate(4 * MAX_DEPTH);
  stackAt(addStack(EMPTY_STACK, EXTERNAL)).context = ROOT_CONTEXT;
}

/** Recursion makes ever new stacks of the same few contexts, so the stacks are forgotten now and then. */
export function forgetStacksIfMany(): void {
  if (stackCount < MAX_CACHED_STACKS) return;
  children.clear();
  stackCount = 1;
}

export function push(stack: i32, call: i32): i32 {
  const slot = children.slotOf(stack, call, 0);
  if (slot.value === 0) slot.value = addStack(stack, call);
  return slot.value;
}

/** The stack without its innermost call if that is `call`. Otherwise the frame was missing, and nothing changes. */
export function pop(stack: i32, call: i32): i32 {
  return stackAt(stack).call === call ? stackAt(stack).parent : stack;
}

export function contextOf(stack: i32): i32 {
  if (stackAt(stack).context === UNKNOWN_CONTEXT) findContext(stackAt(stack));
  return stackAt(stack).context;
}

// The compiler cannot inline through code of another file, so the context begins after the last such frame.
function findContext(stack: Stack): void {
  let count = 0;
  for (let level = stack; level.call !== EXTERNAL; level = stackAt(level.parent)) {
    store<i32>(calls + 4 * count++, level.call);
  }
  stack.context = contextOfCalls(calls, count);
}

function stackAt(index: i32): Stack {
  return changetype<Stack>(stacks + index * offsetof<Stack>());
}

function addStack(parent: i32, call: i32): i32 {
  const stack = stackAt(stackCount);
  stack.parent = parent;
  stack.call = call;
  stack.context = UNKNOWN_CONTEXT;
  return stackCount++;
}
