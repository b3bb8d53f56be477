import { toHex } from "@profkit/primitives";
import { listFrames } from "../analysis/contexts.js";
import { summarizeHeapProfile } from "../analysis/summary.js";
import { type HeapProfile, mapStack } from "../model/heap-profile.js";
import { schemaOf } from "../model/mem-info.js";
import type { RawDump, RawHeapProfile } from "../raw/reader.js";
import { summaryLines } from "./writer.js";

/**
 * What `llvm-profdata show --memory` prints for a raw file, given the file and its symbolized profile. Nothing reads
 * this form back. It comes in pieces of one line or more, each without its last newline.
 */
export function* rawPrintoutLines(
  raw: RawHeapProfile,
  profile: HeapProfile,
  options: { readonly llvmRelease?: number } = {},
): Generator<string> {
  yield* summaryLines(summarizeHeapProfile(profile), options.llvmRelease);
  yield* headerLines(raw.dumps[0], profile);
  yield "  Records:";
  yield* recordLines(profile);
}

function* headerLines({ version, segments }: RawDump, { contexts, records }: HeapProfile): Generator<string> {
  const hex = (address: bigint): string => `0x${address.toString(16).toUpperCase()}`;
  const allocating = records.guid.filter((_, row) => records.allocSiteStart[row + 1] > records.allocSiteStart[row]);
  yield "MemprofProfile:";
  yield "  Summary:";
  yield `    Version: ${version}`;
  yield `    NumSegments: ${segments.length}`;
  yield `    NumMibInfo: ${records.allocSiteContext.length}`;
  yield `    NumAllocFunctions: ${allocating.length}`;
  yield `    NumStackOffsets: ${contexts.length}`;
  yield "  Segments:";
  for (const { buildId, start, end, offset } of segments) {
    yield "  -";
    yield `    BuildId: ${buildId ? toHex(buildId) : "<None>"}`;
    yield `    Start: ${hex(start)}`;
    yield `    End: ${hex(end)}`;
    yield `    Offset: ${hex(offset)}`;
  }
}

function* recordLines({ frames, stacks, contexts, records }: HeapProfile): Generator<string> {
  const frameTexts = listFrames(frames).map(({ guid, name, lineOffset, column, isInline }) =>
    [
      "      -",
      `Function: ${guid}`,
      `SymbolName: ${name?.replace(/\p{Cc}/gu, "\ufffd") ?? "<None>"}`,
      `LineOffset: ${lineOffset}`,
      `Column: ${column}`,
      `Inline: ${Number(isInline)}`,
    ].join("\n        "),
  );
  const textsOf = (stack: number): string[] => mapStack(stacks, stack, (frame) => frameTexts[frame]);
  const schema = schemaOf(contexts.fields);
  for (let record = 0; record < records.length; record++) {
    const allocSites = records.allocSiteContext.subarray(
      records.allocSiteStart[record],
      records.allocSiteStart[record + 1],
    );
    const callSites = records.callSiteStack.subarray(records.callSiteStart[record], records.callSiteStart[record + 1]);
    yield `  -\n    FunctionGUID: ${records.guid[record]}`;
    if (allocSites.length > 0) yield "    AllocSites:";
    for (const context of allocSites) {
      const cells = contexts.histograms.get(context);
      yield ["    -", "      Callstack:", ...textsOf(contexts.stack[context]), "      MemInfoBlock:"].join("\n");
      for (const field of schema) yield `        ${field}: ${contexts.fields[field]?.[context]}`;
      if (cells) yield `        AccessHistogramValues: ${cells.join(" ")}`;
    }
    if (callSites.length > 0) yield "    CallSites:";
    for (const stack of callSites) for (const text of textsOf(stack)) yield `    -\n${text}`;
  }
}
