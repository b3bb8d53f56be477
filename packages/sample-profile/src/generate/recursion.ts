/**
 * Frames with each run that is repeated at once kept only once: `a b b c d c d` becomes `a b c d`. Short runs go first,
 * which decides the result where runs overlap, and is llvm-profgen's order.
 */
export function collapseRecursion<Frame>(frames: readonly Frame[], longestRun = Infinity): readonly Frame[] {
  if (new Set(frames).size === frames.length) return frames;
  let collapsed = frames;
  for (let period = 1; period <= longestRun && 2 * period <= collapsed.length; period++) {
    collapsed = withoutRepeats(collapsed, period);
  }
  return collapsed;
}

/** The last `depth` frames. */
export function innermost<Frame>(frames: readonly Frame[], depth = Infinity): readonly Frame[] {
  return frames.length > depth ? frames.slice(frames.length - depth) : frames;
}

function withoutRepeats<Frame>(frames: readonly Frame[], period: number): readonly Frame[] {
  let kept: Frame[] | undefined;
  let repeated = 0;
  for (let at = period; at < frames.length; at++) {
    kept?.push(frames[at]);
    repeated = frames[at] === frames[at - period] ? repeated + 1 : 0;
    if (repeated === period) {
      kept ??= frames.slice(0, at + 1);
      kept.length -= period;
      repeated = 0;
    }
  }
  return kept ?? frames;
}
