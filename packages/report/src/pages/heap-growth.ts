import type { AllocationSite, HeapFrame, HeapTotals, SitePair } from "@profkit/memprof-format";
import type { NamedFunction } from "@profkit/profiles";
import { frameName, type HeapGrowth } from "@profkit/profiles/heap";
import type { ComparisonData, Mover } from "../page-data.js";
import { NO_STACK, placeOf } from "./heap.js";
import { countOf, type PageBuilder } from "./page-builder.js";
import { StackPairs } from "./stack-pairs.js";

/** How a heap grew or shrank, in bytes and in allocations: each site, and each stack. */
export function heapGrowthData({ older, newer, sites }: HeapGrowth, page: PageBuilder): ComparisonData {
  const nameOf = frameNamer();
  const stacks = new StackPairs(page.names);
  for (const pair of sites) {
    for (const side of ["older", "newer"] as const) {
      for (const { frames, totals } of chargedStacks(pair[side])) {
        stacks.add(side, frames.length > 0 ? frames.map(nameOf) : [nameOf(undefined)], amountsOf(totals));
      }
    }
  }
  const movers = sites.flatMap((pair) => moverOf(pair, page, nameOf) ?? []);
  const [before, after] = [older, newer].map((totals) => amountsOf(totals).map(countOf));
  return {
    kind: "comparison",
    profileKind: "heap",
    unchanged: sites.length - movers.length,
    unlisted: 0,
    measures: (["bytes", "allocations"] as const).map((unit, at) => ({ unit, older: before[at], newer: after[at] })),
    movers,
    graph: stacks.finish(),
  };
}

/** A site's contexts without the frames that were skipped to reach it. */
function chargedStacks(site: AllocationSite | undefined): { frames: readonly HeapFrame[]; totals: HeapTotals }[] {
  return (site?.instances ?? (site ? [site] : [])).flatMap(({ frames: [first], contexts }) =>
    contexts.map(({ frames, totals }) => {
      const start = frames.findIndex(({ guid }) => guid === first.guid);
      return { frames: frames.slice(Math.max(start, 0)), totals };
    }),
  );
}

function amountsOf(totals: HeapTotals | undefined): bigint[] {
  return [totals?.bytes ?? 0n, totals?.allocations ?? 0n];
}

type Namer = (frame: HeapFrame | undefined) => NamedFunction;

function frameNamer(): Namer {
  const known = new Map<HeapFrame | undefined, NamedFunction>();
  return (frame) => {
    const demangled = known.get(frame)?.demangled ?? (frame ? frameName(frame) : NO_STACK);
    const named = known.get(frame) ?? { name: frame?.name ?? demangled, demangled };
    known.set(frame, named);
    return named;
  };
}

function moverOf({ older, newer }: SitePair, { names }: PageBuilder, nameOf: Namer): Mover | undefined {
  const [before, after] = [amountsOf(older?.totals), amountsOf(newer?.totals)];
  const growth = after[0] - before[0] || after[1] - before[1];
  const verdicts =
    older && newer && older.verdict !== newer.verdict ? `${older.verdict} → ${newer.verdict}` : undefined;
  if (growth === 0n && verdicts === undefined) return undefined;
  const frame = (newer ?? older)?.frames.at(0);
  const { name, demangled } = nameOf(frame);
  const moved = growth === 0n ? "changed" : growth > 0n ? "grew" : "shrank";
  return {
    name: names.add(name, demangled),
    place: frame && placeOf(frame),
    status: older ? (newer ? moved : "gone") : "added",
    verdicts,
    older: before.map(countOf),
    newer: after.map(countOf),
  };
}
