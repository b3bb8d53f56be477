import { allocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import { Vector } from "@profkit/primitives/kernel/vector";
import { MAX_STACK_DEPTH, STACK_TOO_DEEP } from "../src/protocol";
import { get, giveVector, lengthOf, newVector, set } from "./columns";

/** Builds a stack table, keeping each stack once. Row 0 is the empty stack. */
@unmanaged
export class StackTree {
  frame: Vector;
  caller: Vector;
  depth: Vector;
  // Most stacks have one callee, so only the others need the hash table.
  firstCallee: Vector;
  otherCallees: U64Index;

  /** The stack in which `caller` calls into `frame`. */
  extend(caller: u32, frame: u32): u32 {
    const first = get(this.firstCallee.start, caller);
    if (first !== 0 && get(this.frame.start, first) === frame) return first;
    const row = lengthOf(this.frame);
    const known = first === 0 ? row : this.otherCallees.add(u64(frame) | (u64(caller) << 32), row);
    if (known !== row) return known;
    const depth = get(this.depth.start, caller);
    if (depth === MAX_STACK_DEPTH) fail(STACK_TOO_DEEP, 0, 0, 0);
    if (first === 0) set(this.firstCallee.start, caller, row);
    this.addRow(frame, caller, depth + 1);
    return row;
  }

  addRow(frame: u32, caller: u32, depth: u32): void {
    this.frame.push(frame);
    this.caller.push(caller);
    this.depth.push(depth);
    this.firstCallee.push(0);
  }

  reserve(rows: u32, forks: u32): void {
    this.frame.reserve(4 * u64(rows));
    this.caller.reserve(4 * u64(rows));
    this.depth.reserve(4 * u64(rows));
    this.firstCallee.reserve(4 * u64(rows));
    this.otherCallees.reserve(forks);
  }

  giveColumns(): void {
    giveVector(this.frame);
    giveVector(this.caller);
    giveVector(this.depth);
  }
}

export function newStackTree(): StackTree {
  const tree = changetype<StackTree>(allocate(offsetof<StackTree>()));
  tree.frame = newVector();
  tree.caller = newVector();
  tree.depth = newVector();
  tree.firstCallee = newVector();
  tree.otherCallees = changetype<U64Index>(allocate(offsetof<U64Index>()));
  tree.addRow(0, 0, 0);
  return tree;
}
