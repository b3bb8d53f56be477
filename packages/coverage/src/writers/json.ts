import { DECISION } from "@profkit/coverage-mapping/internal";
import { decodeText, encodeText } from "@profkit/primitives";
import type { Coverage } from "../coverage.js";
import type { SourceFile, Summary, Tally, Write } from "../model.js";
import { JSON_VERSIONS, SINCE } from "../releases.js";
import { FILE, type Store, type StoredDecision } from "../store.js";
import { percentOf, sumSummaries } from "../summary.js";
import { withKernelOutput } from "./output.js";

/** What {@link writeJson} and {@link writeLcov} leave out. */
export interface ExportOptions {
  /** The default is all. */
  readonly files?: readonly SourceFile[];
  readonly summaryOnly?: boolean;
  readonly skipFunctions?: boolean;
}

/** How {@link writeJson} writes. */
export interface JsonOptions extends ExportOptions {
  readonly skipExpansions?: boolean;
  /** List only the functions of `files`. llvm-cov lists all, whatever its filters. */
  readonly onlyTheirFunctions?: boolean;
}

type Put = (text: string) => void;

/** Writes what `llvm-cov export` writes. */
export function writeJson(coverage: Coverage, write: Write, options: JsonOptions = {}): void {
  const { store, llvmRelease } = coverage;
  const files = (options.files ?? coverage.files).toSorted((a, b) => a.index - b.index);
  if (!options.summaryOnly) storeQuotedPaths(coverage);
  withKernelOutput(store, write, (put) => {
    store.callbacks.putQuoted = (name, byteLength) => put(quote(store.kernel.bytes.subarray(name, name + byteLength)));
    put('{"data":[{"files":[');
    for (const [index, file] of files.entries()) {
      put(index > 0 ? ",{" : "{");
      if (options.summaryOnly) put(`"filename":${quote(encodeText(file.path))},`);
      else putFileDetails(store, file, put, options);
      put(`"summary":${summaryJson(coverage.summaryOf(file), llvmRelease)}}`);
    }
    if (!options.summaryOnly && !options.skipFunctions) {
      put('],"functions":[');
      putFunctions(store, options.onlyTheirFunctions ? store.functionsIn(files) : store.functions(), put);
    }
    const totals = summaryJson(sumSummaries(files.map((file) => coverage.summaryOf(file))), llvmRelease);
    const version = JSON_VERSIONS.find(({ since }) => llvmRelease >= since)?.version;
    put(`],"totals":${totals}}],"type":"llvm.coverage.json.export","version":"${version}"}`);
  });
}

function storeQuotedPaths({ store, files }: Coverage): void {
  for (const file of files) {
    const fields = store.addressOf(file) >>> 2;
    if (store.words[fields + FILE.json] !== 0) continue;
    const json = encodeText(quote(encodeText(file.path)));
    const address = store.kernel.put(json);
    store.words[fields + FILE.json] = address;
    store.words[fields + FILE.jsonLength] = json.length;
  }
}

function putFileDetails(store: Store, file: SourceFile, put: Put, options: JsonOptions): void {
  const { release, kernel } = store;
  const putArray = (key: string, putItems: (file: number) => void): void => {
    put(`"${key}":[`);
    putItems(store.addressOf(file));
    put("],");
  };
  if (release >= SINCE.branches) putArray("branches", kernel.exports.putFileBranches);
  if (!options.skipExpansions) putArray("expansions", kernel.exports.putFileExpansions);
  put(`"filename":${quote(encodeText(file.path))},`);
  if (release >= SINCE.mcdc) put(`"mcdc_records":[${decisionsJson(store.decisionsInFile(file), release)}],`);
  putArray("segments", kernel.exports.putFileSegments);
}

function putFunctions(store: Store, functions: Uint32Array, put: Put): void {
  const { putFunctionStart, putFunctionEnd } = store.kernel.exports;
  const hasMcdc = store.release >= SINCE.mcdc;
  let isFirst = true;
  for (let index = 0; index < functions.length; index++) {
    const func = functions[index];
    if (!putFunctionStart(func, isFirst)) continue;
    const hasDecisions = hasMcdc && store.decisions.has(func);
    if (hasDecisions) put(`],"mcdc_records":[${decisionsJson(store.decisionsOf(func), store.release)}`);
    putFunctionEnd(func, hasMcdc && !hasDecisions);
    isFirst = false;
  }
}

function decisionsJson(decisions: readonly StoredDecision[], release: number): string {
  const records = decisions.map(({ line, column, endLine, endColumn, fileId, conditions, testVectors }) => {
    const trueCount = testVectors.filter(({ result }) => result).length;
    const vectors = testVectors.map(({ values, result }) => ({ conditions: values, executed: true, result }));
    return JSON.stringify([
      ...[line, column, endLine, endColumn],
      ...(release >= SINCE.decisionTallies ? [trueCount, testVectors.length - trueCount, fileId] : []),
      ...[0, DECISION, conditions.map(({ pair }) => pair !== undefined)],
      ...(release >= SINCE.testVectors ? [vectors] : []),
    ]);
  });
  return records.join(",");
}

function summaryJson(summary: Summary, release: number): string {
  const members = [
    release >= SINCE.branches && tallyJson("branches", summary.branches, true),
    tallyJson("functions", summary.functions, false),
    tallyJson("instantiations", summary.instantiations, false),
    tallyJson("lines", summary.lines, false),
    release >= SINCE.mcdc && tallyJson("mcdc", summary.mcdc, true),
    tallyJson("regions", summary.regions, true),
  ];
  return `{${members.filter(Boolean).join(",")}}`;
}

function tallyJson(key: string, tally: Tally, withMissed: boolean): string {
  const missed = withMissed ? `"notcovered":${tally.total - tally.covered},` : "";
  // As C's %.17g.
  const percent = percentOf(tally)
    .toPrecision(17)
    .replace(/\.?0*$/, "");
  return `"${key}":{"count":${tally.total},"covered":${tally.covered},${missed}"percent":${percent}}`;
}

/** A byte that is not UTF-8 becomes U+FFFD, as in llvm-cov. */
function quote(bytes: Uint8Array): string {
  return JSON.stringify(decodeText(bytes));
}
