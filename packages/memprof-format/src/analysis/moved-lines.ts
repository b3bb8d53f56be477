// Finds where each call of an old build is in a new one. A frame counts lines from its function's start, so it moves
// only when that function is edited. The calls of a function mostly keep their order then, and are aligned as a diff
// aligns lines.
import type { AllocationContext, HeapFrame } from "./contexts.js";

/** One call in one function, and what was allocated through it. */
interface Call {
  readonly frame: HeapFrame;
  readonly callees: Set<bigint>;
  bytes: bigint;
  allocations: bigint;
}

export type LooseName = (frame: HeapFrame) => string | undefined;

// Beyond this many pairs of calls in one function, only calls that have not moved are paired.
const MAX_ALIGNED_PAIRS = 2 ** 22;

/** Tells a call from the others of a profile. Whether it was inlined is left out, as that can differ between builds. */
export function callKeyOf({ guid, lineOffset, column }: HeapFrame): string {
  return `${guid.toString(16)}:${lineOffset}:${column}`;
}

/** The key in the newer profile of each call of the older one that is still there. */
export function followMovedLines(
  older: readonly AllocationContext[],
  newer: readonly AllocationContext[],
  looseName?: LooseName,
): Map<string, string> {
  const [before, after] = [callsByFunction(older), callsByFunction(newer)];
  const renamed = looseName ? pairRenamed(before, after, looseName) : new Map<bigint, bigint>();
  const moves = new Map<string, string>();
  for (const [guid, calls] of before) {
    for (const [from, to] of align(calls, after.get(renamed.get(guid) ?? guid) ?? [], renamed)) {
      moves.set(callKeyOf(from.frame), callKeyOf(to.frame));
    }
  }
  return moves;
}

/** Each function's calls, in the order of the source. */
function callsByFunction(contexts: readonly AllocationContext[]): Map<bigint, Call[]> {
  const byKey = new Map<string, Call>();
  const byFrame = new Map<HeapFrame, Call>();
  const functions = new Map<bigint, Call[]>();

  function addCall(frame: HeapFrame): Call {
    const key = callKeyOf(frame);
    const call = byKey.get(key) ?? { frame, callees: new Set(), bytes: 0n, allocations: 0n };
    if (!byKey.has(key) && !functions.get(frame.guid)?.push(call)) functions.set(frame.guid, [call]);
    byKey.set(key, call);
    byFrame.set(frame, call);
    return call;
  }

  for (const { frames, totals } of contexts) {
    for (let depth = 0; depth < frames.length; depth++) {
      const call = byFrame.get(frames[depth]) ?? addCall(frames[depth]);
      call.callees.add(depth === 0 ? 0n : frames[depth - 1].guid);
      call.bytes += totals.bytes;
      call.allocations += totals.allocations;
    }
  }
  for (const calls of functions.values()) {
    calls.sort(({ frame: a }, { frame: b }) => (a.lineOffset | 0) - (b.lineOffset | 0) || a.column - b.column);
  }
  return functions;
}

/** Pairs a function that is gone with a new one, where no other such function has their loose name. */
function pairRenamed(
  before: Map<bigint, Call[]>,
  after: Map<bigint, Call[]>,
  looseName: LooseName,
): Map<bigint, bigint> {
  function unpaired(side: Map<bigint, Call[]>, other: Map<bigint, Call[]>): Map<string, bigint[]> {
    const byName = new Map<string, bigint[]>();
    for (const [guid, [{ frame }]] of side) {
      const name = other.has(guid) ? undefined : looseName(frame);
      if (name !== undefined && !byName.get(name)?.push(guid)) byName.set(name, [guid]);
    }
    return byName;
  }

  const added = unpaired(after, before);
  const renamed = new Map<bigint, bigint>();
  for (const [name, gone] of unpaired(before, after)) {
    const candidates = added.get(name);
    if (gone.length === 1 && candidates?.length === 1) renamed.set(gone[0], candidates[0]);
  }
  return renamed;
}

/** How much speaks for two calls being one. At 0 they are not paired. */
function likeness(a: Call, b: Call, renamed: ReadonlyMap<bigint, bigint>): number {
  const hasSameCallee = [...a.callees].some((guid) => b.callees.has(renamed.get(guid) ?? guid));
  const isSameColumn = a.frame.column === b.frame.column;
  const isSameLine = a.frame.lineOffset === b.frame.lineOffset;
  const isSameSize = a.bytes * b.allocations === b.bytes * a.allocations;
  const isSameCount = a.allocations === b.allocations;
  // Other callees at the same place are a matter of inlining, or of an edit in the line.
  if (!hasSameCallee && !(isSameColumn && (isSameLine || isSameSize))) return 0;
  // All calls of the allocator have the same callee, which therefore says nothing.
  const isTellingCallee = hasSameCallee && !a.callees.has(0n);
  return (
    4 * Number(isSameSize) +
    3 * Number(isTellingCallee) +
    2 * Number(isSameColumn) +
    2 * Number(isSameCount) +
    (isSameLine ? 1 + 2 * Number(isSameColumn) : 0)
  );
}

/** The pairs that keep the order and have the most likeness, and then calls that are alike but have changed places. */
function align(before: Call[], after: Call[], renamed: ReadonlyMap<bigint, bigint>): [Call, Call][] {
  const isUnedited = before.map(placeOf).join() === after.map(placeOf).join();
  if (isUnedited || before.length * after.length > MAX_ALIGNED_PAIRS) return pairBy(before, after, placeOf);
  const width = after.length + 1;
  const best = new Uint32Array((before.length + 1) * width);
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      const paired = likeness(before[i], after[j], renamed) + best[(i + 1) * width + j + 1];
      best[i * width + j] = Math.max(paired, best[(i + 1) * width + j], best[i * width + j + 1]);
    }
  }
  const pairs: [Call, Call][] = [];
  for (let i = 0, j = 0; i < before.length && j < after.length; ) {
    if (best[i * width + j] === best[(i + 1) * width + j]) i++;
    else if (best[i * width + j] === best[i * width + j + 1]) j++;
    else pairs.push([before[i++], after[j++]]);
  }
  const paired = new Set(pairs.flat());
  const [gone, added] = [before, after].map((calls) => calls.filter((call) => !paired.has(call)));
  return [
    ...pairs,
    ...pairBy(gone, added, ({ bytes, allocations, callees }) => `${bytes} ${allocations} ${[...callees]}`),
  ];
}

function placeOf({ frame }: Call): string {
  return `${frame.lineOffset}:${frame.column}`;
}

function pairBy(before: readonly Call[], after: readonly Call[], keyOf: (call: Call) => string): [Call, Call][] {
  const free = new Map(after.map((call) => [keyOf(call), call]));
  return before.flatMap((call): [Call, Call][] => {
    const match = free.get(keyOf(call));
    free.delete(keyOf(call));
    return match ? [[call, match]] : [];
  });
}
