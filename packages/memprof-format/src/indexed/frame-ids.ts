import { type HeapKernel, takeResults, withKernel } from "../heap-kernel.js";
import type { FrameTable } from "../model/heap-profile.js";

/** LLVM's id of each frame, which decides the order in a file. */
export function frameIds(frames: FrameTable): BigUint64Array {
  return withKernel((kernel) => {
    kernel.exports.hashFrames(pack(kernel, frames), frames.length);
    return new BigUint64Array(takeResults(kernel)[1]);
  });
}

/** Some rows of a frame table, or all, as a file holds them. */
export function packedFrames(frames: FrameTable, rows?: Uint32Array): Uint8Array {
  return withKernel((kernel) => {
    pack(kernel, frames, rows);
    return new Uint8Array(takeResults(kernel)[0]);
  });
}

function pack(kernel: HeapKernel, frames: FrameTable, rows?: Uint32Array): number {
  const columns = [frames.guid, frames.lineOffset, frames.column, frames.isInline];
  const [guid, lineOffset, column, isInline] = columns.map((each) => kernel.put(each));
  return kernel.exports.packFrames(
    guid,
    lineOffset,
    column,
    isInline,
    rows ? kernel.put(rows) : 0,
    (rows ?? frames).length,
  );
}
