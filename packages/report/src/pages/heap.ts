import {
  type AllocationContext,
  type HeapFrame,
  type HeapProfile,
  listContexts,
  listFrames,
  type VerdictOptions,
  verdictRuleOf,
} from "@profkit/memprof-format";
import { framePlace } from "@profkit/profiles/heap";
import { frameSymbol, visible } from "../names.js";
import type { HeapContext, HeapData, Place } from "../page-data.js";
import { countOf, PageBuilder, type PageOptions } from "./page-builder.js";

/** Options of {@link writeHeapPage}. `hotDensity` defaults to 1000 for every release, so that hot code shows. */
export interface HeapPageOptions extends PageOptions, VerdictOptions {
  /** Innermost frames, such as a container's, whose allocations are charged to their caller. */
  readonly skip?: (frame: HeapFrame) => boolean;
}

export const NO_STACK = "(no stack)";
const DEFAULT_HOT_DENSITY = 1000;

/** A page with a flame graph, the allocation sites, and lifetime against access density. */
export function writeHeapPage(profile: HeapProfile, options: HeapPageOptions = {}): Uint8Array {
  const page = new PageBuilder(options);
  const { frames, stacks } = profile;
  const hotDensity = options.hotDensity ?? DEFAULT_HOT_DENSITY;
  const contexts = listContexts(profile, { ...options, hotDensity }).map((context) =>
    contextOf(context, profile.contexts.stack[context.row], options),
  );
  const hasDensities = profile.contexts.fields.TotalLifetimeAccessDensity !== undefined;
  const { byDensity, coldLifetimeSeconds, coldDensity } = verdictRuleOf(options);
  const coldLifetime = 1000 * coldLifetimeSeconds;
  const data: HeapData = {
    kind: "heap",
    hasDensities,
    thresholds: byDensity ? { coldLifetime, coldDensity, hotDensity } : undefined,
    frames: [
      ...listFrames(frames).map((frame, row) => ({
        name: page.names.add(frameSymbol(frames, row)),
        inlined: frame.isInline,
        ...placeOf(frame),
      })),
      { name: page.names.add(NO_STACK), inlined: false, line: "", column: 0 },
    ],
    // Row 0, the empty stack, becomes a stack of that last frame, and is nobody's parent.
    stacks: {
      parents: Array.from(stacks.caller, (caller) => caller || -1),
      frames: Array.from(stacks.frame, (frame, row) => (row === 0 ? frames.length : frame)),
    },
    contexts,
  };
  if (data.thresholds && (options.coldLifetimeSeconds ?? options.coldDensity ?? options.hotDensity) !== undefined) {
    page.notes.push(describeThresholds(data.thresholds));
  }
  page.notes.push(...verdictNotes(data, coldLifetime));
  return page.finish(data);
}

function contextOf(
  { frames, totals, verdict, histogram }: AllocationContext,
  stack: number,
  options: HeapPageOptions,
): HeapContext {
  const mean = (total = 0n): number => Number((Number(total) / Math.max(Number(totals.allocations), 1)).toPrecision(6));
  return {
    stack,
    skipped: skippedFrames(frames, options),
    bytes: countOf(totals.bytes),
    count: countOf(totals.allocations),
    lifetime: mean(totals.lifetimeMilliseconds),
    // The runtime stores densities in hundredths.
    density: mean(totals.lifetimeAccessDensity) / 100,
    verdict,
    histogram: histogram && Array.from(histogram, Number),
  };
}

/** If all of a stack would be skipped, none of it is. */
function skippedFrames(frames: readonly HeapFrame[], { skip }: HeapPageOptions): number {
  const first = frames.findIndex((frame) => !skip?.(frame));
  return Math.max(first, 0);
}

export function placeOf(frame: HeapFrame): Place {
  const { file, line, lineOffset, column, library } = frame;
  if (library !== undefined) return { line: visible(library.replace(/^.*[/\\]/s, "")), column: 0 };
  // One spelling of each path, so that a line is one row.
  if (file !== undefined)
    return { file: visible(framePlace(frame).replace(/:\d+:\d+$/, "")), line: String(line), column };
  const offset = lineOffset | 0;
  return { line: `${offset < 0 ? "" : "+"}${offset}`, column };
}

function describeThresholds({ coldLifetime, coldDensity, hotDensity }: Required<HeapData>["thresholds"]): string {
  const cold = `a mean lifetime of ${coldLifetime / 1000} s or more and under ${coldDensity} accesses a byte a second`;
  return `On this page, cold is ${cold}. Hot is over ${hotDensity}.`;
}

function verdictNotes({ contexts, hasDensities }: HeapData, coldLifetime: number): string[] {
  if (contexts.length === 0) return [];
  if (!hasDensities) return ["The profile holds no access densities. Those come with clang 16 and later."];
  if (contexts.some(({ lifetime }) => lifetime >= coldLifetime)) return [];
  return [`The run was too short for anything to be cold, which takes a mean lifetime of ${coldLifetime / 1000} s.`];
}
