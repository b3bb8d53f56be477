import { allocate } from "@profkit/primitives/kernel/heap";
import { BRANCH_BYTES, MAX_BRANCHES, MAX_FRAMES, NO_PID } from "../src/recording/layout";

/** The sample at hand, with runtime addresses. */
@unmanaged
export class Sample {
  /** How many identical samples it stands for. */
  repeats: f64;
  pid: i32;
  /** Whether the frames came from a call stack and not from the `ip` field. */
  hasStack: bool;
  /** A `u64` each: the instruction that was running, then the return addresses. */
  frames: usize;
  frameCount: i32;
  /** The taken branches, newest first. */
  branches: usize;
  branchCount: i32;

  allocate(): void {
    this.frames = allocate(8 * MAX_FRAMES);
    this.branches = allocate(BRANCH_BYTES * MAX_BRANCHES);
    this.clear();
  }

  clear(): void {
    this.repeats = 1;
    this.pid = NO_PID;
    this.hasStack = false;
    this.frameCount = this.branchCount = 0;
  }
}

export const sample = changetype<Sample>(memory.data(offsetof<Sample>(), 8));
