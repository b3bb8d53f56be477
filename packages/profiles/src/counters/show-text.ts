import { type InstrProfile, type ProfileSummary, summarizeProfile, targetNamer } from "@profkit/instrprof-format";
import { toHex } from "@profkit/primitives";
import { terminated } from "../text/content.js";
import { cutoffLines } from "../text/cutoffs.js";
import { printable } from "../text/printable.js";
import type { FileVersion } from "./file-version.js";
import { Selection } from "./selection.js";
import { functionPieces, siteStatisticsLines } from "./show-functions.js";
import type { CounterShowOptions } from "./show-options.js";

const HOT_SHARE = 990_000;

/** The text of `llvm-profdata show` in release 22. Scripts parse it, so every space is kept. */
export function* profileText(
  profile: InstrProfile,
  file: FileVersion,
  options: CounterShowOptions,
  summary: ProfileSummary = summarizeProfile(profile, { shares: sharesOf(options) }),
): Generator<string | Uint8Array> {
  const selection = new Selection(profile.functions, options);
  yield* terminated(listLines(selection, options));
  if (options.covered) return;
  const text = options.allFunctions ? "" : options.function || undefined;
  const shown = text === undefined ? new Uint32Array(0) : selection.shown(text);
  const namer = targetNamer(profile);
  const nameOf = (hash: bigint): string => printable(namer(hash) ?? "");
  if (shown.length > 0) {
    yield "Counters:\n";
    yield* functionPieces(profile, shown, nameOf, options);
  }
  yield* terminated(totalLines(profile, selection, shown.length, summary, options));
  yield* terminated(rankingLines(profile, selection, options));
  if (shown.length > 0) yield* terminated(siteStatisticsLines(profile.functions, shown, options));
  if (options.detailedSummary) yield* terminated(cutoffLines(summary));
  yield* terminated(fileLines(profile, file, nameOf, options));
}

export function sharesOf(options: CounterShowOptions): readonly number[] | undefined {
  return options.detailedSummary ? options.detailedSummaryCutoffs : [];
}

function* listLines(selection: Selection, options: CounterShowOptions): Generator<string> {
  const nameOf = (row: number): string => printable(selection.nameOf(row));
  if (options.listBelowCutoff) {
    yield `The list of functions with the maximum counter less than ${options.valueCutoff ?? 0}:`;
  }
  if (options.covered) {
    for (const row of selection.covered()) yield nameOf(row);
  } else if (options.listBelowCutoff) {
    for (const row of selection.belowCutoff()) {
      const sum = selection.countersOf(row).reduce((total, count) => total + count);
      yield `  ${nameOf(row)}: (Max = ${selection.maxCountOf(row)} Sum = ${sum})`;
    }
  }
}

function* fileLines(
  profile: InstrProfile,
  file: FileVersion,
  nameOf: (hash: bigint) => string,
  options: CounterShowOptions,
): Generator<string> {
  const listsIds = file.format === "indexed" || profile.binaryIds.length > 0;
  if (options.binaryIds && listsIds) yield* ["Binary IDs: ", ...profile.binaryIds.map(toHex)];
  if (options.profileVersion) yield `Profile version: ${file.versionWord}`;
  if (options.temporalProfileTraces) yield* traceLines(profile, nameOf);
}

function* totalLines(
  { flags }: InstrProfile,
  selection: Selection,
  shownCount: number,
  summary: ProfileSummary,
  options: CounterShowOptions,
): Generator<string> {
  const irLevel = `IR  entry_first = ${Number(flags.entryFirst)}  instrument_loop_entries = ${Number(flags.loopEntries)}`;
  yield `Instrumentation level: ${flags.ir ? irLevel : "Front-end"}`;
  if (options.allFunctions || options.function) yield `Functions shown: ${shownCount}`;
  yield `Total functions: ${summary.functionCount}`;
  yield `Maximum function count: ${summary.maxFunctionCount}`;
  yield `Maximum internal block count: ${summary.maxInternalCount}`;
  yield `Total number of blocks: ${summary.counterCount}`;
  yield `Total count: ${summary.totalCount}`;
  if (!options.valueCutoff) return;
  const belowCutoff = selection.belowCutoff();
  yield `Number of functions with maximum count (< ${options.valueCutoff}): ${belowCutoff.length}`;
  yield `Number of functions with maximum count (>= ${options.valueCutoff}): ${summary.functionCount - belowCutoff.length}`;
}

/** The smallest count that clang takes for hot. */
export function hotThreshold(profile: InstrProfile): bigint {
  return summarizeProfile(profile, { shares: [HOT_SHARE] }).cutoffs[0].minCount;
}

function* rankingLines(profile: InstrProfile, selection: Selection, options: CounterShowOptions): Generator<string> {
  const nameOf = (row: number): string => printable(selection.nameOf(row));
  if (options.topn) {
    yield `Top ${options.topn} functions with the largest internal block counts: `;
    for (const row of selection.hottest().subarray(0, options.topn)) {
      yield `  ${nameOf(row)}, max count = ${selection.maxCountOf(row)}`;
    }
  }
  if (options.hotFuncList) {
    const threshold = hotThreshold(profile);
    yield `# Hot count threshold: ${threshold}`;
    for (const row of selection.hottest(threshold)) yield nameOf(row);
  }
}

function* traceLines({ traces, traceStreamSize }: InstrProfile, nameOf: (hash: bigint) => string): Generator<string> {
  yield `Temporal Profile Traces (samples=${traces.length} seen=${traceStreamSize}):`;
  for (const [index, { weight, nameHashes }] of traces.entries()) {
    yield `  Temporal Profile Trace ${index} (weight=${weight} count=${nameHashes.length}):`;
    for (const hash of nameHashes) yield `    ${nameOf(hash)}`;
  }
}
