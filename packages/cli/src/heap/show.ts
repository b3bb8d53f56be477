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
import { printJson, printLines } from "../io/output.js";
import type { CommonShowOptions } from "../show-options.js";
import { loadHeapProfile } from "./load.js";
import type { HeapBinaryOptions } from "./options.js";

/** `show --memory`. As in llvm-profdata, its text is YAML. */
export function showHeapProfile(path: string, options: CommonShowOptions & HeapBinaryOptions): void {
  const { output, showFormat, llvm: llvmRelease } = options;
  const { profile, file } = loadHeapProfile(path, options);
  const summary = (file.form === "indexed" && file.reader.summary) || summarizeHeapProfile(profile);
  if (showFormat === "json") printJson({ ...formJson(file), summary, ...profileJson(profile) }, output);
  else if (file.form === "raw") printLines(rawPrintoutLines(file.raw, profile, { llvmRelease }), output);
  else printLines(heapYamlLines(profile, { llvmRelease, summary }), output);
}

function formJson(file: HeapProfileFile): object {
  if (file.form !== "raw")
    return { form: file.form, version: file.form === "indexed" ? file.reader.version : undefined };
  const [{ version, segments }] = file.raw.dumps;
  return {
    form: file.form,
    version,
    dumpCount: file.raw.dumps.length,
    segments: segments.map((segment) => ({ ...segment, buildId: segment.buildId && toHex(segment.buildId) })),
    attribution: file.attribution,
  };
}

// Contexts and call sites refer to frames, and records to contexts, by index.
function profileJson({ frames, stacks, contexts, records, dataAccess }: HeapProfile): object {
  const columns = Object.entries(contexts.fields);
  return {
    frames: listFrames(frames),
    contexts: Array.from(contexts.stack, (stack, row) => {
      const cells = contexts.histograms.get(row);
      const block = Object.fromEntries(columns.map(([field, column]) => [field, column[row]]));
      return { frames: framesOfStack(stacks, stack), block, histogram: cells && [...cells] };
    }),
    records: Array.from(records.guid, (guid, row) => {
      const firstCallSite = records.callSiteStart[row];
      const callStacks = records.callSiteStack.subarray(firstCallSite, records.callSiteStart[row + 1]);
      return {
        guid,
        contexts: [...records.allocSiteContext.subarray(records.allocSiteStart[row], records.allocSiteStart[row + 1])],
        callSites: Array.from(callStacks, (stack, index) => ({
          frames: framesOfStack(stacks, stack),
          calleeGuids: records.calleeGuids.get(firstCallSite + index),
        })),
      };
    }),
    dataAccess,
  };
}
