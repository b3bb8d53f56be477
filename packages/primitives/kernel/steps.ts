const ROWS_A_STEP: u32 = 2048;

/** Runs a long loop as many calls, so that its optimized code takes over midway. */
export function inSteps(count: u32, step: (first: u32, end: u32) => void): void {
  for (let first: u32 = 0; first < count; first += ROWS_A_STEP) step(first, first + min(ROWS_A_STEP, count - first));
}
