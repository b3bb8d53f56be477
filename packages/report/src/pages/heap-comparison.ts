import {
  type AllocationSite,
  compareHeapSites,
  type HeapFrame,
  type HeapProfile,
  type HeapTotals,
  listContexts,
  sumTotals,
} from "@profkit/memprof-format";
import type { NamedFunction } from "@profkit/profiles";
import { hexOf } from "../names.js";
import type { Mover } from "../page-data.js";
import { type HeapPageOptions, NO_STACK, placeOf, skippedFrames } from "./heap.js";
import { countOf, PageBuilder } from "./page-builder.js";
import { StackPairs } from "./stack-pairs.js";

type SitePair = { readonly older?: AllocationSite; readonly newer?: AllocationSite };

/** A page of how a heap grew or shrank, in bytes and in allocations: a differential flame graph, and each line. */
export function writeHeapComparisonPage(
  older: HeapProfile,
  newer: HeapProfile,
  options: HeapPageOptions = {},
): Uint8Array {
  const page = new PageBuilder(options);
  const sides = { older: listContexts(older, options), newer: listContexts(newer, options) };
  const pairs = compareHeapSites(sides.older, sides.newer, { by: "line", skip: options.skip });
  const movers = pairs.flatMap((pair) => moverOf(pair, page) ?? []);
  const stacks = new StackPairs(page.names);
  const nameOf = frameNamer(options);
  for (const side of ["older", "newer"] as const) {
    for (const { frames, totals } of sides[side]) {
      const charged = frames.slice(skippedFrames(frames, options)).map(nameOf);
      stacks.add(side, charged.length > 0 ? charged : [{ name: NO_STACK, demangled: NO_STACK }], amountsOf(totals));
    }
  }
  const [before, after] = [sides.older, sides.newer].map((contexts) => amountsOf(sumTotals(contexts)).map(countOf));
  return page.finish({
    kind: "comparison",
    profileKind: "heap",
    unchanged: pairs.length - movers.length,
    unlisted: 0,
    measures: (["bytes", "allocations"] as const).map((unit, at) => ({ unit, older: before[at], newer: after[at] })),
    movers,
    graph: stacks.finish(),
  });
}

function amountsOf(totals: HeapTotals | undefined): bigint[] {
  return [totals?.bytes ?? 0n, totals?.allocations ?? 0n];
}

function symbolOf(frame: HeapFrame | undefined): string {
  return frame ? (frame.name ?? hexOf(frame.guid)) : NO_STACK;
}

function frameNamer({ demangle }: HeapPageOptions): (frame: HeapFrame) => NamedFunction {
  const known = new Map<bigint, NamedFunction>();
  return (frame: HeapFrame): NamedFunction => {
    const name = symbolOf(frame);
    const named = known.get(frame.guid) ?? { name, demangled: demangle?.(name) ?? name };
    known.set(frame.guid, named);
    return named;
  };
}

function moverOf({ older, newer }: SitePair, { names }: PageBuilder): Mover | undefined {
  const [before, after] = [amountsOf(older?.totals), amountsOf(newer?.totals)];
  const growth = after[0] - before[0] || after[1] - before[1];
  const verdicts =
    older && newer && older.verdict !== newer.verdict ? `${older.verdict} → ${newer.verdict}` : undefined;
  if (growth === 0n && verdicts === undefined) return undefined;
  const frame = (newer ?? older)?.frames.at(0);
  const moved = growth === 0n ? "changed" : growth > 0n ? "grew" : "shrank";
  return {
    name: names.add(symbolOf(frame)),
    place: frame && placeOf(frame),
    status: older ? (newer ? moved : "gone") : "added",
    verdicts,
    older: before.map(countOf),
    newer: after.map(countOf),
  };
}
