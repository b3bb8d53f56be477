import type { Attribution, AttributionGap, HeapProfile } from "@profkit/memprof-format";
import type { Diagnostic } from "@profkit/primitives";
import { counted, formatBytes, formatShare } from "../text/figures.js";

interface Share {
  readonly cause: string;
  readonly bytes: bigint;
  readonly allocations: bigint;
}

const MAX_CAUSES_LISTED = 5;
const OUTCOMES = {
  lost: "could not be attributed to any function and are left out",
  moved: "are attributed to a caller of the function that allocated them",
};

/** What a profile for clang leaves out, or charges to a caller. */
export function* gapNotes({ bytes, gaps }: Attribution): Generator<Diagnostic> {
  for (const [fate, outcome] of Object.entries(OUTCOMES)) {
    const shares = gaps.filter((gap) => gap.fate === fate).map((gap) => ({ ...gap, cause: causeOf(gap) }));
    if (shares.length > 0) yield noteOn(`${fate}-bytes`, shares, bytes, outcome);
  }
}

/** What a profile for people has no source line for. */
export function* libraryNotes({ frames, stacks, contexts }: HeapProfile): Generator<Diagnostic> {
  const { TotalSize = new BigUint64Array(), AllocCount } = contexts.fields;
  const shares = new Map<string, Share>();
  let total = 0n;
  for (const [row, bytes] of TotalSize.entries()) {
    total += bytes;
    const stack = contexts.stack[row];
    const library = stacks.depth[stack] === 0 ? "" : frames.source[stacks.frame[stack]]?.library;
    if (library === undefined) continue;
    const known = shares.get(library) ?? { cause: describeLibrary(library), bytes: 0n, allocations: 0n };
    shares.set(library, {
      ...known,
      bytes: known.bytes + bytes,
      allocations: known.allocations + (AllocCount?.[row] ?? 0n),
    });
  }
  if (shares.size === 0) return;
  const largestFirst = [...shares.values()].sort((a, b) => Number(b.bytes - a.bytes));
  const outcome =
    "were allocated where no source line is known, and are listed by symbol, caller, or library and offset";
  const remedy = "A library with debug info gives its lines if it is among the profiled binaries.";
  yield { ...noteOn("library-bytes", largestFirst, total, outcome), remedy, remedyCode: "name-library" };
}

function noteOn(code: string, shares: readonly Share[], all: bigint, outcome: string): Diagnostic {
  const total = shares.reduce((sum, share) => sum + share.bytes, 0n);
  const details = shares.map(
    ({ bytes, allocations, cause }) => `${formatBytes(bytes)} in ${counted(allocations, "allocation")}: ${cause}`,
  );
  const rest = details.length - MAX_CAUSES_LISTED;
  return {
    code,
    level: "note",
    message: `${formatBytes(total)} of ${formatBytes(all)} (${formatShare(Number(total) / Math.max(Number(all), 1))}) ${outcome}`,
    details: [...details.slice(0, MAX_CAUSES_LISTED), ...(rest > 0 ? [`and ${counted(rest, "other cause")}`] : [])],
  };
}

function describeLibrary(library: string): string {
  if (library === "") return "the runtime recorded no caller in any binary";
  return library.startsWith("[")
    ? `called from ${library}, the build id of a binary that was not given`
    : `called from ${library}`;
}

function causeOf({ reason, binary }: AttributionGap): string {
  switch (reason) {
    case "no-binary":
      return `called from a binary that was not given${binary ? `, with build id ${binary}` : ""}`;
    case "no-debug-info":
      return `called from code in ${binary} with no debug info for its function; -gmlt needs -fdebug-info-for-profiling`;
    case "unmapped":
      return "called from an address outside every binary";
    case "no-stack":
      return "the runtime recorded no caller";
  }
}
