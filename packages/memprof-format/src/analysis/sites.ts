import { type AllocationContext, type HeapFrame, type HeapTotals, sumTotals } from "./contexts.js";
import { callKeyOf } from "./moved-lines.js";
import type { Verdict } from "./verdict.js";

/** The contexts that allocate at one place. */
export interface AllocationSite {
  /** The frames that tell the site from others, innermost first: see {@link groupBySite}. */
  readonly frames: readonly HeapFrame[];
  /** The same for one site in two profiles of one program. */
  readonly key: string;
  readonly contexts: readonly AllocationContext[];
  readonly totals: HeapTotals;
  /** `mixed` when the contexts disagree, so that clang must clone callers to give a hint. */
  readonly verdict: Verdict | "mixed";
  /** From `groupByLine`: the line's functions and columns, the most bytes first. `frames` are those of the first. */
  readonly instances?: readonly AllocationSite[];
}

/** How {@link groupBySite} picks the frames of a context that make its site. */
export interface SiteOptions {
  /**
   * `call` (the default) is what clang hints: the allocating call, with every frame that it was inlined into. `line`
   * is the innermost frame alone, inlined or not. `context` is the whole stack.
   */
  readonly by?: "call" | "line" | "context";
  /** Innermost frames to pass over, such as a container's. If it matches a whole stack, none of it is passed over. */
  readonly skip?: (frame: HeapFrame) => boolean;
}

/** Groups contexts by where they allocate. Sites come in the order of their first contexts. */
export function groupBySite(contexts: readonly AllocationContext[], options: SiteOptions = {}): AllocationSite[] {
  const { by = "call", skip } = options;
  const frameKeys = new Map<HeapFrame, string>();
  const groups = new Map<string, { frames: HeapFrame[]; contexts: AllocationContext[] }>();

  function keyOf(frame: HeapFrame): string {
    const key = frameKeys.get(frame) ?? callKeyOf(frame);
    frameKeys.set(frame, key);
    return key;
  }

  for (const context of contexts) {
    const start = skip ? context.frames.findIndex((frame) => !skip(frame)) : 0;
    const frames = siteFrames(context.frames, Math.max(start, 0), by);
    const key = frames.map(keyOf).join(";");
    const group = groups.get(key);
    if (group) group.contexts.push(context);
    else groups.set(key, { frames, contexts: [context] });
  }
  return Array.from(groups, ([key, group]) => siteOf(key, group.frames, group.contexts));
}

export function siteOf(
  key: string,
  frames: readonly HeapFrame[],
  contexts: readonly AllocationContext[],
): AllocationSite {
  const { verdict } = contexts[0];
  const agree = contexts.every((context) => context.verdict === verdict);
  return { frames, contexts, key, totals: sumTotals(contexts), verdict: agree ? verdict : "mixed" };
}

function siteFrames(frames: readonly HeapFrame[], start: number, by: SiteOptions["by"]): HeapFrame[] {
  if (by === "context") return frames.slice(start);
  let end = start + 1;
  while (by === "call" && frames[end - 1]?.isInline) end++;
  return frames.slice(start, end);
}
