import { type InstrProfile, type ProfileSummary, summarizeProfile, targetNamer } from "@profkit/instrprof-format";
import { toHex } from "@profkit/primitives";
import { cutoffLines } from "../text/cutoffs.js";
import { printable } from "../text/printable.js";
import type { FileVersion } from "./file-version.js";
import type { Selection } from "./selection.js";
import { functionLines, siteStatisticsLines } from "./show-functions.js";
import type { CounterShowOptions } from "./show-options.js";

const HOT_SHARE = 990_000;

/** The text of `llvm-profdata show` in release 22. Scripts parse it, so every space is kept. */
export function* profileLines(
  profile: InstrProfile,
  selection: Selection,
  file: FileVersion,
  options: CounterShowOptions,
): Generator<string> {
  if (options.listBelowCutoff)
    yield `The list of functions with the maximum counter less than ${options.valueCutoff ?? 0}:`;
  if (options.covered) {
    for (const { name } of selection.covered) yield printable(name);
    return;
  }
  const namer = targetNamer(profile);
  const nameOf = (hash: bigint): string => printable(namer(hash) ?? "");
  const summary = summarizeProfile(profile, { shares: options.detailedSummaryCutoffs });
  for (const { record, maxCount } of options.listBelowCutoff ? selection.belowCutoff : []) {
    const sum = record.counters.reduce((total, count) => total + count);
    yield `  ${printable(record.name)}: (Max = ${maxCount} Sum = ${sum})`;
  }
  if (selection.shown.length > 0) yield "Counters:";
  for (const record of selection.shown) yield* functionLines(record, profile.flags.ir, nameOf, options);
  yield* totalLines(profile, selection, summary, options);
  yield* rankingLines(profile, selection, options);
  if (selection.shown.length > 0) yield* siteStatisticsLines(selection.shown, options);
  if (options.detailedSummary) yield* cutoffLines(summary);
  const listsIds = file.format === "indexed" || profile.binaryIds.length > 0;
  if (options.binaryIds && listsIds) yield* ["Binary IDs: ", ...profile.binaryIds.map(toHex)];
  if (options.profileVersion) yield `Profile version: ${file.versionWord}`;
  if (options.temporalProfileTraces) yield* traceLines(profile, nameOf);
}

function* totalLines(
  { flags }: InstrProfile,
  { shown, belowCutoff }: Selection,
  summary: ProfileSummary,
  options: CounterShowOptions,
): Generator<string> {
  const irLevel = `IR  entry_first = ${Number(flags.entryFirst)}  instrument_loop_entries = ${Number(flags.loopEntries)}`;
  yield `Instrumentation level: ${flags.ir ? irLevel : "Front-end"}`;
  if (options.allFunctions || options.function) yield `Functions shown: ${shown.length}`;
  yield `Total functions: ${summary.functionCount}`;
  yield `Maximum function count: ${summary.maxFunctionCount}`;
  yield `Maximum internal block count: ${summary.maxInternalCount}`;
  yield `Total number of blocks: ${summary.counterCount}`;
  yield `Total count: ${summary.totalCount}`;
  if (!options.valueCutoff) return;
  yield `Number of functions with maximum count (< ${options.valueCutoff}): ${belowCutoff.length}`;
  yield `Number of functions with maximum count (>= ${options.valueCutoff}): ${summary.functionCount - belowCutoff.length}`;
}

/** The smallest count that clang takes for hot. */
export function hotThreshold(profile: InstrProfile): bigint {
  return summarizeProfile(profile, { shares: [HOT_SHARE] }).cutoffs[0].minCount;
}

function* rankingLines(profile: InstrProfile, { hottest }: Selection, options: CounterShowOptions): Generator<string> {
  if (options.topn) {
    yield `Top ${options.topn} functions with the largest internal block counts: `;
    for (const { record, maxCount } of hottest.slice(0, options.topn)) {
      yield `  ${printable(record.name)}, max count = ${maxCount}`;
    }
  }
  if (options.hotFuncList) {
    const threshold = hotThreshold(profile);
    yield `# Hot count threshold: ${threshold}`;
    for (const { record } of hottest.filter(({ maxCount }) => maxCount >= threshold)) yield printable(record.name);
  }
}

function* traceLines({ traces, traceStreamSize }: InstrProfile, nameOf: (hash: bigint) => string): Generator<string> {
  yield `Temporal Profile Traces (samples=${traces.length} seen=${traceStreamSize}):`;
  for (const [index, { weight, nameHashes }] of traces.entries()) {
    yield `  Temporal Profile Trace ${index} (weight=${weight} count=${nameHashes.length}):`;
    for (const hash of nameHashes) yield `    ${nameOf(hash)}`;
  }
}
