import {
  type FunctionRecord,
  functionsOf,
  type InstrProfile,
  isContextSensitiveHash,
  profileKindOf,
  pseudoCountOf,
  summarizeProfile,
  targetNamer,
  type ValueSite,
} from "@profkit/instrprof-format";
import { compareU64 } from "@profkit/primitives";
import { hexOf } from "../names.js";
import type { CurvePoint, NamedCount } from "../page-data.js";
import { countOf, PageBuilder, type PageOptions } from "./page-builder.js";

/** Options of {@link writeInstrumentationPage}. */
export interface InstrumentationPageOptions extends PageOptions {
  /** Of a profile that holds a plain and a context-sensitive run, show the second. Adding them would count twice. */
  readonly contextSensitive?: boolean;
}

// In millionths. clang takes its hot threshold at 99%.
const HOT_SHARE = 990_000;
const SHARES = [500_000, 800_000, 900_000, HOT_SHARE, 999_000, 999_999];
const CURVE_STEP = 1.04;

/** A page with a summary, how the counts concentrate, every function, and the targets of indirect calls. */
export function writeInstrumentationPage(profile: InstrProfile, options: InstrumentationPageOptions = {}): Uint8Array {
  const page = new PageBuilder(options);
  const { flags } = profile;
  const { records, run } = chooseRecords(profile, options.contextSensitive, page.notes);
  const summary = summarizeProfile(profile, { records: run, shares: SHARES });
  const ranked = records
    .map((record) => ({ record, total: record.counters.reduce((sum, count) => sum + count, 0n) }))
    .sort((a, b) => compareU64(b.total, a.total));
  const total = ranked.reduce((sum, one) => sum + one.total, 0n);
  const functionShares = runningShares(ranked.map((one) => one.total));
  const counterShares = runningShares(records.flatMap(({ counters }) => [...counters.filter((count) => count > 0n)]));
  const listed = ranked.slice(0, page.maxFunctions);
  const targetsOf = targetLister(profile, page);
  const callers = indirectCallers(records, targetNamer(profile));
  page.noteOmitted(listed.length, ranked.length, "hottest functions");
  return page.finish({
    kind: "instrumentation",
    level: run === "context-sensitive" ? `context-sensitive ${profileKindOf(flags)}` : profileKindOf(flags),
    entryFirst: flags.entryFirst || !flags.ir,
    coverageOnly: flags.byteCoverage,
    functionCount: records.length,
    executedFunctions: functionShares.length,
    counterCount: summary.counterCount,
    executedCounters: counterShares.length,
    callSiteCount: records.flatMap(({ callSites }) => callSites.filter((site) => site.length > 0)).length,
    total: countOf(total),
    largest: countOf(summary.maxCount),
    hotCount: countOf(summary.cutoffs[SHARES.indexOf(HOT_SHARE)].minCount),
    cutoffs: summary.cutoffs.map(({ perMillion, counts, minCount }) => ({
      share: perMillion / 1e6,
      functions: functionShares.findIndex((share) => share >= perMillion / 1e6) + 1,
      counters: counts,
      minCount: countOf(minCount),
    })),
    functionCurve: curveOf(functionShares),
    counterCurve: curveOf(counterShares),
    functions: listed.map(({ record, total }) => ({
      name: page.names.add(record.name),
      hash: hexOf(record.hash),
      total: countOf(total),
      counters: Array.from(record.counters, countOf),
      callSites: record.callSites.map(targetsOf),
      callers: callers.has(record.name) ? namedCounts(callers.get(record.name), page) : undefined,
    })),
  });
}

function chooseRecords(
  profile: InstrProfile,
  wantsSensitive: boolean | undefined,
  notes: string[],
): { records: FunctionRecord[]; run: "all" | "plain" | "context-sensitive" } {
  const all = [...functionsOf(profile)];
  const counted = all.filter(({ counters }) => pseudoCountOf(counters) === undefined);
  if (counted.length < all.length) {
    notes.push(
      `Functions that are only marked hot or warm, with no counts, are left out: ${all.length - counted.length}.`,
    );
  }
  const sensitive = counted.filter(({ hash }) => profile.flags.ir && isContextSensitiveHash(hash));
  if (sensitive.length === 0) {
    if (wantsSensitive) notes.push("The profile holds no context-sensitive run.");
    return { records: counted, run: "all" };
  }
  if (sensitive.length === counted.length) return { records: counted, run: "context-sensitive" };
  notes.push(
    `The profile holds a plain and a context-sensitive run. This page shows the ${wantsSensitive ? "second" : "first"}.`,
  );
  if (wantsSensitive) return { records: sensitive, run: "context-sensitive" };
  return { records: counted.filter(({ hash }) => !isContextSensitiveHash(hash)), run: "plain" };
}

/** For each count above zero, largest first: the share of the total that it and the larger ones hold. */
function runningShares(counts: readonly bigint[]): Float64Array {
  const falling = Float64Array.from(
    counts.filter((count) => count > 0n),
    Number,
  )
    .sort()
    .reverse();
  for (let rank = 1; rank < falling.length; rank++) falling[rank] += falling[rank - 1];
  return falling.map((sum) => sum / falling[falling.length - 1]);
}

/** Points that lie evenly on a logarithmic axis. */
function curveOf(shares: Float64Array): CurvePoint[] {
  const points: CurvePoint[] = [];
  for (let rank = 1; rank < shares.length; rank = Math.ceil(rank * CURVE_STEP)) points.push([rank, shares[rank - 1]]);
  return shares.length === 0 ? [] : [...points, [shares.length, 1]];
}

/** For each target's symbol, how often each function called it. */
function indirectCallers(
  records: readonly FunctionRecord[],
  nameOf: (value: bigint) => string | undefined,
): Map<string | undefined, Map<string, bigint>> {
  const callers = new Map<string | undefined, Map<string, bigint>>();
  for (const { name, callSites } of records) {
    for (const { value, count } of callSites.flat()) {
      const counts = callers.get(nameOf(value)) ?? new Map<string, bigint>();
      callers.set(nameOf(value), counts.set(name, (counts.get(name) ?? 0n) + count));
    }
  }
  return callers;
}

function namedCounts(counts: ReadonlyMap<string, bigint> | undefined, { names }: PageBuilder): NamedCount[] {
  return Array.from(counts ?? [], ([name, count]) => ({ name: names.add(name), count: countOf(count) }));
}

function targetLister(profile: InstrProfile, { names }: PageBuilder): (site: ValueSite) => NamedCount[] {
  const nameOf = targetNamer(profile);
  return (site: ValueSite): NamedCount[] =>
    site
      .toSorted((a, b) => compareU64(b.count, a.count))
      .map(({ value, count }) => ({
        name: names.add(nameOf(value) ?? (value === 0n ? "(not instrumented)" : hexOf(value))),
        count: countOf(count),
      }));
}
