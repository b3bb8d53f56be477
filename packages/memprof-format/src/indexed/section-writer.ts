import { writeHashTable } from "@profkit/llvm-support";
import { type ByteWriter, FormatError, halvesOf } from "@profkit/primitives";
import { summarizeHeapProfile } from "../analysis/summary.js";
import type { HeapProfile } from "../model/heap-profile.js";
import { ALL_FIELDS, fieldByteLength, type MemInfoField } from "../model/mem-info.js";
import { writeDataAccess } from "./data-access.js";
import { type StackWriter, writeRadixStacks, writeStacksById } from "./stack-writers.js";
import { SECTION_LAYOUTS, type SectionOffsets } from "./versions.js";
import { type HeapWriteOptions, planHeapWrite } from "./write-options.js";

/**
 * Appends the MemProf section to a `.profdata` file that is being written, so that counters can share the file.
 * `out` must hold the file from its start.
 */
export function writeHeapSection(out: ByteWriter, profile: HeapProfile, options: HeapWriteOptions = {}): void {
  const { version, schema } = planHeapWrite(profile, options);
  const layout = SECTION_LAYOUTS[version];
  if (version > 0) out.u64(version);
  const header = out.zeros(8 * layout.parts.length);
  if (layout.extended) writeSummary(out, profile);
  out.u64(schema.length);
  for (const field of schema) out.u64(ALL_FIELDS.indexOf(field) + 1);

  const writeRecords = (writeStack: StackWriter): SectionOffsets => ({
    recordPayload: out.byteLength,
    recordBuckets: writeRecordTable(out, profile, schema, layout.extended, writeStack),
  });
  const offsets =
    layout.stacks === "radix"
      ? writeRadixStacks(out, profile, writeRecords)
      : writeStacksById(out, profile, layout.stacks, writeRecords);
  if (layout.extended && profile.dataAccess) {
    offsets.dataAccess = out.byteLength;
    writeDataAccess(out, profile.dataAccess);
  }
  for (const [index, part] of layout.parts.entries()) out.patchU64(header + 8 * index, offsets[part] ?? 0);
}

function writeSummary(out: ByteWriter, profile: HeapProfile): void {
  const { contexts, coldContexts, hotContexts, maxColdBytes, maxWarmBytes, maxHotBytes } =
    summarizeHeapProfile(profile);
  const words = [contexts, coldContexts, hotContexts, maxColdBytes, maxWarmBytes, maxHotBytes];
  out.u32(words.length);
  for (const word of words) out.u64(word);
}

function writeRecordTable(
  out: ByteWriter,
  { records, contexts }: HeapProfile,
  schema: readonly MemInfoField[],
  withCallees: boolean,
  writeStack: StackWriter,
): number {
  const words = blockWords(contexts.fields, contexts.length, schema);

  function writeAllocSites(start: number, end: number): void {
    out.u64(end - start);
    for (let site = start; site < end; site++) {
      const context = records.allocSiteContext[site];
      writeStack(contexts.stack[context]);
      for (let word = 0; word < words.length; word++) out.u32(words[word][2 * context]);
    }
  }

  function writeCallSites(start: number, end: number): void {
    out.u64(end - start);
    for (let site = start; site < end; site++) {
      writeStack(records.callSiteStack[site]);
      if (!withCallees) continue;
      const callees = records.calleeGuids.get(site);
      out.u64(callees?.length ?? 0);
      if (callees) for (const guid of callees) out.u64(guid);
    }
  }

  return writeHashTable(out, {
    hashes: records.guid,
    writeKey: (record: number): void => out.u64(records.guid[record]),
    writeData(record: number): void {
      writeAllocSites(records.allocSiteStart[record], records.allocSiteStart[record + 1]);
      writeCallSites(records.callSiteStart[record], records.callSiteStart[record + 1]);
    },
  });
}

/** A block as 32-bit words: for each, an array that holds the word of context `i` at `2 * i`. */
function blockWords(
  fields: HeapProfile["contexts"]["fields"],
  contextCount: number,
  schema: readonly MemInfoField[],
): Uint32Array[] {
  return schema.flatMap((field) => {
    const halves = halvesOf(fields[field] ?? new BigUint64Array(contextCount));
    if (fieldByteLength(field) === 8) return [halves, halves.subarray(1)];
    for (let high = 1; high < halves.length; high += 2) {
      if (halves[high] !== 0) throw new FormatError({ code: "limit", message: `a context's ${field} passes 32 bits` });
    }
    return [halves];
  });
}
