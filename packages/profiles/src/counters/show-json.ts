import {
  type FunctionRecord,
  functionAt,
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
import { Selection } from "./selection.js";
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
  const selection = new Selection(profile.functions, options);
  const named = selection.shown(options.allFunctions ? "" : (options.function ?? ""));
  const shown = options.covered ? selection.covered(named) : named;
  const ranked = (rows: Uint32Array): Iterable<unknown> =>
    lazily(rows, (row) => ({ name: selection.nameOf(row), maxCount: selection.maxCountOf(row) }));
  const threshold = hotThreshold(profile);
  return {
    format,
    version,
    kind: profileKindOf(profile.flags),
    flags: profile.flags,
    binaryIds: profile.binaryIds.map(toHex),
    summary: { ...summarizeProfile(profile, { shares: options.detailedSummaryCutoffs }), hotThreshold: threshold },
    functions: lazily(shown, (row) => functionAsJson(functionAt(profile.functions, row), nameOf)),
    belowCutoff: options.listBelowCutoff && ranked(selection.belowCutoff()),
    top: options.topn ? ranked(selection.hottest().subarray(0, options.topn)) : undefined,
    hot: options.hotFuncList && ranked(selection.hottest(threshold)),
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
