import { LLVM_RELEASES } from "@profkit/llvm-support";
import { listFrames } from "../analysis/contexts.js";
import { type HeapSummary, summarizeHeapProfile } from "../analysis/summary.js";
import { type HeapProfile, mapStack, unlessEmpty } from "../model/heap-profile.js";
import { schemaOf } from "../model/mem-info.js";
import { dataAccessLines } from "./data-access.js";
import { flowList, keyed } from "./layout.js";

/** How {@link heapYamlLines} writes. */
export interface HeapYamlOptions {
  /** The release whose form to write. LLVM 20's has no room for callee GUIDs or a data-access profile. */
  readonly llvmRelease?: number;
  /** The summary to print, in place of one that is computed. */
  readonly summary?: HeapSummary;
}

const OLDEST_WITH_SUMMARY = 21;
const OLDEST_WITH_OPTIONAL_KEYS = 22;

/**
 * The YAML that `llvm-profdata show --memory` prints for an indexed file, and that `readHeapYaml` reads. It can run to
 * gigabytes, so it comes in pieces of one line or more, each without its last newline.
 */
export function* heapYamlLines(profile: HeapProfile, options: HeapYamlOptions = {}): Generator<string> {
  const release = options.llvmRelease ?? LLVM_RELEASES.newest;
  const dataAccess = release >= OLDEST_WITH_SUMMARY ? profile.dataAccess : undefined;
  yield* summaryLines(options.summary ?? summarizeHeapProfile(profile), release);
  if (dataAccess) {
    yield `#   Num hot symbols and string literals: ${dataAccess.records.length}`;
    yield `#   Num known cold symbols: ${dataAccess.coldSymbols.length}`;
    yield `#   Num known cold string literals: ${dataAccess.coldStringHashes.length}`;
  }
  yield "---";
  if (profile.records.length > 0) yield "HeapProfileRecords:";
  else yield keyed("HeapProfileRecords", "[]");
  yield* recordLines(profile, release);
  if (dataAccess && unlessEmpty(dataAccess)) yield* dataAccessLines(dataAccess);
  yield "...";
}

export function summaryLines(summary: HeapSummary, release: number = LLVM_RELEASES.newest): string[] {
  if (release < OLDEST_WITH_SUMMARY) return [];
  return [
    "---",
    "# MemProfSummary:",
    `#   Total contexts: ${summary.contexts}`,
    `#   Total cold contexts: ${summary.coldContexts}`,
    `#   Total hot contexts: ${summary.hotContexts}`,
    `#   Maximum cold context total size: ${summary.maxColdBytes}`,
    `#   Maximum warm context total size: ${summary.maxWarmBytes}`,
    `#   Maximum hot context total size: ${summary.maxHotBytes}`,
  ];
}

function* recordLines({ frames, stacks, contexts, records }: HeapProfile, release: number): Generator<string> {
  const isOldForm = release < OLDEST_WITH_SUMMARY;
  const hex = (guid: bigint): string => `0x${guid.toString(16).padStart(isOldForm ? 16 : 0, "0")}`;
  const frameTexts = listFrames(frames).map(
    ({ guid, lineOffset, column, isInline }) =>
      `- { Function: ${hex(guid)}, LineOffset: ${lineOffset}, Column: ${column}, IsInlineFrame: ${isInline} }`,
  );
  const stackText = (stack: number, indent: string): string =>
    mapStack(stacks, stack, (frame) => frameTexts[frame]).join(`\n${indent}`) || "[]";
  const stackUnder = (key: string, stack: number): string =>
    `      - ${key}:\n          ${stackText(stack, "          ")}`;
  const schema = schemaOf(contexts.fields);
  const heading = (key: string, count: number): string[] => {
    if (count > 0) return [`    ${key}:`];
    return release < OLDEST_WITH_OPTIONAL_KEYS ? [`    ${keyed(key, "[]")}`] : [];
  };

  for (let record = 0; record < records.length; record++) {
    const { allocSiteStart, callSiteStart } = records;
    yield `  - ${keyed("GUID", hex(records.guid[record]))}`;
    yield* heading("AllocSites", allocSiteStart[record + 1] - allocSiteStart[record]);
    for (const context of records.allocSiteContext.subarray(allocSiteStart[record], allocSiteStart[record + 1])) {
      yield stackUnder("Callstack", contexts.stack[context]);
      yield `        ${schema.length > 0 ? "MemInfoBlock:" : keyed("MemInfoBlock", "{}")}`;
      for (const field of schema) yield `          ${keyed(field, contexts.fields[field]?.[context] ?? 0n)}`;
    }
    yield* heading("CallSites", callSiteStart[record + 1] - callSiteStart[record]);
    for (let site = callSiteStart[record]; site < callSiteStart[record + 1]; site++) {
      const stack = records.callSiteStack[site];
      const callees = records.calleeGuids.get(site);
      yield isOldForm ? `      - ${stackText(stack, "        ")}` : stackUnder("Frames", stack);
      if (callees && !isOldForm) yield flowList("        ", "CalleeGuids", callees.map(hex));
    }
  }
}
