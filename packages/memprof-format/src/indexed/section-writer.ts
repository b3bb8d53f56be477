import { type ByteWriter, FormatError } from "@profkit/primitives";
import { summarizeHeapProfile } from "../analysis/summary.js";
import { type HeapKernel, putColumns, viewResults, withKernel } from "../heap-kernel.js";
import type { ContextTable, HeapProfile, RecordTable } from "../model/heap-profile.js";
import { ALL_FIELDS, blockByteLength, fieldByteLength, type MemInfoField, offsetInBlock } from "../model/mem-info.js";
import { FRAME_BYTES } from "../protocol.js";
import { writeDataAccess } from "./data-access.js";
import { type StackReferences, writeRadixStacks, writeStacksById } from "./stack-writers.js";
import { SECTION_LAYOUTS, type SectionOffsets } from "./versions.js";
import { type HeapWriteOptions, planHeapWrite } from "./write-options.js";

const RECORD_BYTES = 80;
const OTHER_BYTES = 2 ** 16;

/**
 * Appends the MemProf section to a `.profdata` file that is being written, so that counters can share the file.
 * `out` must hold the file from its start.
 * @deprecated Use `writeIndexedHeapProfile`, or `createMerge` of @profkit/profiles for a file with counters too.
 */
export function writeHeapSection(out: ByteWriter, profile: HeapProfile, options: HeapWriteOptions = {}): void {
  const { version, schema } = planHeapWrite(profile, options);
  const layout = SECTION_LAYOUTS[version];
  out.reserve(expectedByteLength(profile, schema));
  if (version > 0) out.u64(version);
  const header = out.zeros(8 * layout.parts.length);
  if (layout.extended) writeSummary(out, profile);
  out.u64(schema.length);
  for (const field of schema) out.u64(ALL_FIELDS.indexOf(field) + 1);

  const writeRecords = (references: StackReferences): SectionOffsets => ({
    recordPayload: out.byteLength,
    recordBuckets: writeRecordTable(out, profile, schema, layout.extended, references),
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
  references: StackReferences,
): number {
  const sites = [records.allocSiteStart, records.allocSiteContext, records.callSiteStart, records.callSiteStack];
  const columns = [records.guid, ...sites, contexts.stack, ...calleeColumns(records)];
  const crowdedBucket = (_reason: number, _at: number, count: bigint): FormatError =>
    new FormatError({ code: "limit", message: `${count} keys share a hash bucket; the format allows 65,535` });
  return withKernel((kernel) => {
    const blocks = packBlocks(kernel, contexts, schema);
    const tables = putColumns(kernel, [...columns, ...references.columns]);
    kernel.exports.beginRecordTable(
      tables,
      records.length,
      blocks,
      blockByteLength(schema),
      references.form,
      withCallees,
    );
    while (kernel.exports.writeRecords(out.byteLength)) out.bytes(viewResults(kernel)[0]);
    const [bucketOffsets] = viewResults(kernel);
    out.align(8);
    const tableOffset = out.byteLength;
    out.u64(bucketOffsets.length / 8);
    out.u64(records.length);
    out.bytes(bucketOffsets);
    return tableOffset;
  }, crowdedBucket);
}

/** About what the radix forms take, and less than the others do. */
function expectedByteLength(
  { frames, stacks, contexts, records }: HeapProfile,
  schema: readonly MemInfoField[],
): number {
  const sites = records.allocSiteContext.length * (4 + blockByteLength(schema)) + 12 * records.callSiteStack.length;
  const elements = stacks.length + 2 * (contexts.length + records.callSiteStack.length);
  return FRAME_BYTES * frames.length + 4 * elements + RECORD_BYTES * records.length + sites + OTHER_BYTES;
}

/** Where the callees of each call site start, and all of them. */
function calleeColumns({ callSiteStack, calleeGuids }: RecordTable): [Uint32Array, BigUint64Array] {
  const start = new Uint32Array(callSiteStack.length + 1);
  const guids: bigint[] = [];
  for (let site = 0; site < callSiteStack.length && calleeGuids.size > 0; site++) {
    for (const guid of calleeGuids.get(site) ?? []) guids.push(guid);
    start[site + 1] = guids.length;
  }
  return [start, BigUint64Array.from(guids)];
}

/** Returns the address of the blocks of all contexts, back to back. */
function packBlocks(kernel: HeapKernel, { length, fields }: ContextTable, schema: readonly MemInfoField[]): number {
  const blockBytes = blockByteLength(schema);
  const blocks = kernel.allocate(length * blockBytes);
  for (const field of schema) {
    const column = fields[field];
    const [target, isWide] = [blocks + offsetInBlock(schema, field), fieldByteLength(field) === 8];
    if (
      !column ||
      kernel.scoped(() => kernel.exports.packField(kernel.put(column), length, target, blockBytes, isWide))
    )
      continue;
    throw new FormatError({ code: "limit", message: `a context's ${field} passes 32 bits` });
  }
  return blocks;
}
