import type { ByteWriter, WriteLater } from "@profkit/primitives";
import { summarizeHeapProfile } from "../analysis/summary.js";
import type { HeapProfile } from "../model/heap-profile.js";
import { ALL_FIELDS, type MemInfoField } from "../model/mem-info.js";
import { FRAME_BYTES } from "../protocol.js";
import { writeDataAccess } from "./data-access.js";
import { radixRecordBytes, writeRecordTable } from "./record-table.js";
import { type StackReferences, writeRadixStacks, writeStacksById } from "./stack-writers.js";
import { SECTION_LAYOUTS, type SectionOffsets } from "./versions.js";
import { type HeapWriteOptions, planHeapWrite } from "./write-options.js";

const BUCKET_BYTES = 32;
const OTHER_BYTES = 2 ** 16;

/**
 * Appends the MemProf section to a `.profdata` file that is being written, so that counters can share the file.
 * `out` must hold the file from its start. `later` is the one that `streamIndexedProfile` gives its `writeMemProf`.
 * @deprecated Use `writeIndexedHeapProfile`, or `createMerge` of @profkit/profiles for a file with counters too.
 */
export function writeHeapSection(
  out: ByteWriter,
  profile: HeapProfile,
  options: HeapWriteOptions = {},
  later?: WriteLater,
): void {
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
    recordBuckets: writeRecordTable(out, profile, { schema, withCallees: layout.extended, references }, later),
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

/** About what the radix forms take, and less than the others do. */
function expectedByteLength(
  { frames, stacks, contexts, records }: HeapProfile,
  schema: readonly MemInfoField[],
): number {
  const elements = stacks.length + 2 * (contexts.length + records.callSiteStack.length);
  const table = radixRecordBytes(records, { schema, withCallees: true }) + BUCKET_BYTES * records.length;
  return FRAME_BYTES * frames.length + 4 * elements + table + OTHER_BYTES;
}
