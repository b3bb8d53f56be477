/** Deeper frames are dropped. perf records 127 unless told otherwise. */
export const MAX_FRAMES = 1024;
/** Hardware keeps 8 to 64 branch records. */
export const MAX_BRANCHES = 4096;

/** One sample, with its addresses as code offsets or `EXTERNAL`. The parser fills the same one again and again. */
export class PerfSample {
  pid = -1;
  /** How many identical samples it stands for. */
  repeats = 1;
  /** Whether `frames` came from a call stack and not from the `ip` field. */
  hasStack = false;
  /** The instruction that was running, then the return addresses. */
  readonly frames = new Int32Array(MAX_FRAMES);
  frameCount = 0;
  /** The taken branches, newest first. */
  readonly sources = new Int32Array(MAX_BRANCHES);
  readonly targets = new Int32Array(MAX_BRANCHES);
  branchCount = 0;
}
