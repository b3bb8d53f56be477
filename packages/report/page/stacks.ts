import type { StackTree } from "../src/page-data.js";

/** The frames of a stack, outermost first. */
export function framesOf<Frame>(tree: StackTree, frames: readonly Frame[], stack: number): Frame[] {
  const path: Frame[] = [];
  for (let node = stack; node >= 0; node = tree.parents[node]) path.push(frames[tree.frames[node]]);
  return path.reverse();
}
