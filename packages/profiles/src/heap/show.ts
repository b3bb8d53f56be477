import {
  framesOfStack,
  type HeapProfile,
  type HeapProfileFile,
  heapYamlLines,
  listFrames,
  rawPrintoutLines,
  summarizeHeapProfile,
} from "@profkit/memprof-format";
import { toHex } from "@profkit/primitives";
import type { LabelledInput } from "../job/job.js";
import type { CommonShowOptions } from "../job/show-options.js";
import { type Content, terminated } from "../text/content.js";
import { toJson } from "../text/json.js";
import type { HeapReadOptions } from "./heap-reader.js";
import { loadHeap } from "./load.js";

/** As in llvm-profdata, a heap profile's text is YAML. */
export function showHeap(input: LabelledInput, options: CommonShowOptions & HeapReadOptions): Content {
  const { showFormat, llvmRelease } = options;
  const loaded = loadHeap({ bytes: input.bytes, label: input.label }, options);
  const { profile, file } = loaded as Required<typeof loaded>;
  const summary = (file.format === "indexed" && file.reader.summary) || summarizeHeapProfile(profile);
  if (showFormat === "json") {
    return terminated(jsonLines({ ...formJson(file), summary, dataAccess: profile.dataAccess }, profile));
  }
  if (file.format === "raw") return terminated(rawPrintoutLines(file.raw, profile, { llvmRelease }));
  return terminated(heapYamlLines(profile, { llvmRelease, summary }));
}

function formJson(file: HeapProfileFile): object {
  if (file.format !== "raw")
    return { format: file.format, version: file.format === "indexed" ? file.reader.version : undefined };
  const [{ version, segments }] = file.raw.dumps;
  return {
    format: file.format,
    version,
    dumpCount: file.raw.dumps.length,
    segments: segments.map((segment) => ({ ...segment, buildId: segment.buildId && toHex(segment.buildId) })),
    attribution: file.attribution,
  };
}

// One row a line, since the whole can pass the length of a string. Rows refer to frames and contexts by index.
function* jsonLines(head: object, profile: HeapProfile): Generator<string> {
  const frames = listFrames(profile.frames);
  const tables = [
    { name: "frames", length: frames.length, rowAt: (row: number): object => frames[row] },
    { name: "contexts", length: profile.contexts.length, rowAt: (row: number): object => contextJson(profile, row) },
    { name: "records", length: profile.records.length, rowAt: (row: number): object => recordJson(profile, row) },
  ];
  yield "{";
  for (const [key, value] of Object.entries(head)) if (value !== undefined) yield `  "${key}": ${toJson(value)},`;
  for (const [index, { name, length, rowAt }] of tables.entries()) {
    yield `  "${name}": [`;
    for (let row = 0; row < length; row++) yield `    ${toJson(rowAt(row))}${row < length - 1 ? "," : ""}`;
    yield index < tables.length - 1 ? "  ]," : "  ]";
  }
  yield "}";
}

function contextJson({ stacks, contexts }: HeapProfile, row: number): object {
  const cells = contexts.histograms.get(row);
  return {
    frames: framesOfStack(stacks, contexts.stack[row]),
    block: Object.fromEntries(Object.entries(contexts.fields).map(([field, column]) => [field, column[row]])),
    histogram: cells && [...cells],
  };
}

function recordJson({ stacks, records }: HeapProfile, row: number): object {
  const firstCallSite = records.callSiteStart[row];
  const callStacks = records.callSiteStack.subarray(firstCallSite, records.callSiteStart[row + 1]);
  return {
    guid: records.guid[row],
    contexts: [...records.allocSiteContext.subarray(records.allocSiteStart[row], records.allocSiteStart[row + 1])],
    callSites: Array.from(callStacks, (stack, index) => ({
      frames: framesOfStack(stacks, stack),
      calleeGuids: records.calleeGuids.get(firstCallSite + index),
    })),
  };
}
