import {
  type FunctionRecord,
  type InstrProfile,
  profileKindOf,
  pseudoCountOf,
  summarizeProfile,
  targetNamer,
  type ValueSite,
} from "@profkit/instrprof-format";
import { toHex } from "@profkit/primitives";
import { lazily } from "../text/json.js";
import type { FileVersion } from "./file-version.js";
import { type MeasuredFunction, selectFunctions } from "./selection.js";
import type { CounterShowOptions } from "./show-options.js";
import { hotThreshold } from "./show-text.js";

type NameOf = (hash: bigint) => string | undefined;

/** All that a profile holds. Options that only add detail to the text change nothing; those that select do. */
export function profileAsJson(
  profile: InstrProfile,
  { format, version }: FileVersion,
  options: CounterShowOptions,
): object {
  const nameOf = targetNamer(profile);
  const isNamed = ({ name, counters }: FunctionRecord): boolean =>
    (options.allFunctions || name.includes(options.function ?? "")) && (!options.covered || counters.some(Boolean));
  const { shown, belowCutoff, hottest } = selectFunctions(profile, options, isNamed);
  const ranked = (functions: readonly MeasuredFunction[]): object[] =>
    functions.map(({ record, maxCount }) => ({ name: record.name, maxCount }));
  const threshold = hotThreshold(profile);
  return {
    format,
    version,
    kind: profileKindOf(profile.flags),
    flags: profile.flags,
    binaryIds: profile.binaryIds.map(toHex),
    summary: { ...summarizeProfile(profile, { shares: options.detailedSummaryCutoffs }), hotThreshold: threshold },
    functions: lazily(shown, (record) => functionAsJson(record, nameOf)),
    belowCutoff: options.listBelowCutoff && ranked(belowCutoff),
    top: options.topn ? ranked(hottest.slice(0, options.topn)) : undefined,
    hot: options.hotFuncList && ranked(hottest.filter(({ maxCount }) => maxCount >= threshold)),
    traceStreamSize: profile.traceStreamSize,
    traces: profile.traces.map(({ weight, nameHashes }) => ({
      weight,
      functions: Array.from(nameHashes, (hash) => nameOf(hash) ?? null),
    })),
  };
}

function functionAsJson(record: FunctionRecord, nameOf: NameOf): object {
  const named = (sites: readonly ValueSite[]): object[] =>
    sites.map((site) => site.map(({ value, count }) => ({ name: nameOf(value) ?? null, nameHash: value, count })));
  return {
    name: record.name,
    hash: record.hash,
    counters: [...record.counters],
    pseudoCount: pseudoCountOf(record.counters),
    bitmap: toHex(record.bitmap),
    callSites: named(record.callSites),
    memorySizeSites: record.memorySizeSites.map((site) => site.map(({ value, count }) => ({ size: value, count }))),
    vtableSites: named(record.vtableSites),
  };
}
