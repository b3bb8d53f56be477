import { writeHashTable } from "@profkit/llvm-support";
import { type ByteWriter, FormatError, halvesOf } from "@profkit/primitives";
import { summarizeHeapProfile } from "../analysis/summary.js";
import type { ContextTable, HeapProfile } from "../model/heap-profile.js";
import { ALL_FIELDS, blockByteLength, fieldByteLength, type MemInfoField } from "../model/mem-info.js";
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
  const blockWords = blockByteLength(schema) / 4;
  const blocks = packBlocks(contexts, schema);

  function writeAllocSites(start: number, end: number): void {
    out.u64(end - start);
    for (let site = start; site < end; site++) {
      const context = records.allocSiteContext[site];
      writeStack(contexts.stack[context]);
      const at = out.zeros(4 * blockWords);
      for (let word = 0; word < blockWords; word++) out.patchU32(at + 4 * word, blocks[context * blockWords + word]);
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

/** The blocks of all contexts, back to back. */
function packBlocks({ length, fields }: ContextTable, schema: readonly MemInfoField[]): Int32Array {
  const blockWords = blockByteLength(schema) / 4;
  const blocks = new Int32Array(length * blockWords);
  for (const [index, field] of schema.entries()) {
    const column = fields[field];
    if (column)
      packField(field, halvesOf(column), blocks.subarray(blockByteLength(schema.slice(0, index)) / 4), blockWords);
  }
  return blocks;
}

function packField(field: MemInfoField, halves: Uint32Array, blocks: Int32Array, blockWords: number): void {
  const isWide = fieldByteLength(field) === 8;
  for (let low = 0, at = 0; low < halves.length; low += 2, at += blockWords) {
    blocks[at] = halves[low];
    if (isWide) blocks[at + 1] = halves[low + 1];
    else if (halves[low + 1] !== 0)
      throw new FormatError({ code: "limit", message: `a context's ${field} passes 32 bits` });
  }
}
