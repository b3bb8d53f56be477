import { FormatError, U64Index } from "@profkit/primitives";
import { MAX_STACK_DEPTH } from "../protocol.js";
import { enlarged } from "./enlarged.js";
import { EMPTY_STACK, type StackTable } from "./heap-profile.js";

const INITIAL_ROWS = 64;

/** Builds a stack table, keeping each stack once. */
export class StackTree implements StackTable {
  length = 1;
  frame = new Uint32Array(INITIAL_ROWS);
  caller = new Uint32Array(INITIAL_ROWS);
  depth = new Uint32Array(INITIAL_ROWS);
  // Most stacks have one callee, so only the others need the hash table.
  private firstCallee = new Uint32Array(INITIAL_ROWS);
  private readonly otherCallees = new U64Index();

  /** The stack in which `caller` calls into `frame`. */
  extend(caller: number, frame: number): number {
    const first = this.firstCallee[caller];
    if (first !== EMPTY_STACK && this.frame[first] === frame) return first;
    const row = this.length;
    const known = first === EMPTY_STACK ? row : this.otherCallees.add(frame, caller, row);
    if (known !== row) return known;
    if (this.depth[caller] === MAX_STACK_DEPTH) throw stackTooDeep();
    if (row === this.frame.length) this.reserve(4 * row);
    if (first === EMPTY_STACK) this.firstCallee[caller] = row;
    this.frame[row] = frame;
    this.caller[row] = caller;
    this.depth[row] = this.depth[caller] + 1;
    return this.length++;
  }

  /** The stack of these frames, innermost first. */
  stackOf(frames: readonly number[]): number {
    let stack = EMPTY_STACK;
    for (let i = frames.length - 1; i >= 0; i--) stack = this.extend(stack, frames[i]);
    return stack;
  }

  /** The rows so far, which later ones leave unchanged. */
  table(): StackTable {
    const { length } = this;
    const [frame, caller, depth] = [this.frame, this.caller, this.depth].map((column) => column.subarray(0, length));
    return { length, frame, caller, depth };
  }

  private reserve(rows: number): void {
    this.frame = enlarged(this.frame, rows);
    this.caller = enlarged(this.caller, rows);
    this.depth = enlarged(this.depth, rows);
    this.firstCallee = enlarged(this.firstCallee, rows);
  }
}

export function stackTooDeep(byteOffset?: number): FormatError {
  return new FormatError({ code: "limit", byteOffset, message: "a call stack has more than 16,384 frames, the limit" });
}
