import { FormatError } from "@profkit/primitives";
import { takeResults, withKernel } from "../heap-kernel.js";
import type { StackTable } from "../model/heap-profile.js";

/** Call stacks as versions 3 and 4 store them. */
export interface RadixTree {
  /** The frame array, as rows of the frame table. */
  readonly frames: Uint32Array;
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
  const [frames, elements, starts] = withKernel((kernel) => {
    const columns = [stacks.frame, stacks.caller, stacks.depth, used, frameIds];
    const [frame, caller, depth, isUsed, ids] = columns.map((column) => kernel.put(column));
    kernel.exports.buildRadixTree(frame, caller, depth, isUsed, stacks.length, ids, frameIds.length);
    return takeResults(kernel);
  });
  const tree = { frames: new Uint32Array(frames), elements: new Int32Array(elements), starts: new Uint32Array(starts) };
  if (tree.elements.length > maxElements) {
    throw new FormatError({
      code: "limit",
      message: `the call stacks need ${tree.elements.length} array elements; their ids reach ${maxElements}`,
      remedy: "Write MemProf version 2, whose ids have 64 bits.",
    });
  }
  return tree;
}
