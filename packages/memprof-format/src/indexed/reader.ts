import {
  type HashTableItem,
  HashTableReader,
  isIndexedProfile,
  nameHash,
  type ReleaseRange,
  readIndexedHeader,
} from "@profkit/llvm-support";
import { Cursor, FormatError } from "@profkit/primitives";
import type { HeapSummary } from "../analysis/summary.js";
import { ContextCollector } from "../model/context-collector.js";
import type { DataAccessProfile, HeapProfile } from "../model/heap-profile.js";
import { ALL_FIELDS, blockByteLength, fieldByteLength, type MemInfoField, readBlocks } from "../model/mem-info.js";
import { ProfileBuilder } from "../model/profile-builder.js";
import { readDataAccess } from "./data-access.js";
import { createStackReader, type Extent, type SectionMap } from "./stack-readers.js";
import { SECTION_LAYOUTS, type SectionPart } from "./versions.js";

const HAS_MEMPROF_FLAG = 1 << 30;
const SUMMARY_WORDS = 6;

/** Whether the bytes are a `.profdata` file with a heap profile in it. It may hold counters as well. */
export function isIndexedHeapProfile(bytes: Uint8Array): boolean {
  return isIndexedProfile(bytes) && bytes.length >= 16 && ((bytes[15] << 24) & HAS_MEMPROF_FLAG) !== 0;
}

/** Reads the headers of the heap profile in a `.profdata` file, and leaves its records for later. */
export function openIndexedHeapProfile(bytes: Uint8Array): IndexedHeapReader {
  return new IndexedHeapReader(bytes);
}

/**
 * The heap profile in a `.profdata` file, of MemProf versions 0 to 4. Records are decoded on request. The reader
 * keeps a view of the file, but its results do not.
 */
export class IndexedHeapReader {
  /** The MemProf version. */
  readonly version: number;
  /** The version of the `.profdata` file around it. */
  readonly containerVersion: number;
  /** The fields that each block holds. */
  readonly schema: readonly MemInfoField[];
  /** The summary that version 4 stores. */
  readonly summary: HeapSummary | undefined;
  private readonly section: SectionMap;
  private readonly records: HashTableReader;

  /** @internal */
  constructor(file: Uint8Array) {
    const header = readIndexedHeader(file);
    if (!isIndexedHeapProfile(file) || header.offsets.memProf === 0) {
      throw new FormatError({ code: "missing", message: "the file holds no heap profile" });
    }
    const cursor = new Cursor(file).seek(header.offsets.memProf, "the heap profile");
    this.containerVersion = header.version;
    this.version = readVersion(cursor);
    const layout = SECTION_LAYOUTS[this.version];
    const words = layout.parts.map((part) => [part, cursor.u64AsNumber("an offset in the heap profile")]);
    const offsets = Object.fromEntries(words) as Record<SectionPart, number>;
    this.summary = layout.extended ? readSummary(cursor) : undefined;
    this.schema = readSchema(cursor);
    this.section = { file, layout, offsets, schemaEnd: cursor.position };
    this.records = new HashTableReader(file, offsets.recordBuckets);
  }

  /** The releases that read the MemProf version. */
  get readers(): ReleaseRange {
    return this.section.layout.readers;
  }

  /** How many functions have a record. */
  get functionCount(): number {
    return this.records.itemCount;
  }

  /** A profile of one function's record, found by GUID or canonical mangled name without decoding the others. */
  readFunction(guidOrName: bigint | string): HeapProfile | undefined {
    const items = this.records.find(typeof guidOrName === "string" ? nameHash(guidOrName) : guidOrName);
    return items.length > 0 ? this.decode(items, "one") : undefined;
  }

  /** The whole profile. */
  readAll(): HeapProfile {
    const { file, offsets } = this.section;
    checkNoSecondFile(file, offsets.recordBuckets);
    const dataAccess = offsets.dataAccess
      ? readDataAccess(new Cursor(file).seek(offsets.dataAccess, "the data-access profile"))
      : undefined;
    return this.decode(this.records.items(), "all", dataAccess);
  }

  private decode(items: Iterable<HashTableItem>, extent: Extent, dataAccess?: DataAccessProfile): HeapProfile {
    const { file, layout } = this.section;
    const { view } = new Cursor(file);
    const builder = new ProfileBuilder();
    const readStack = createStackReader(this.section, builder, extent);
    const contexts = new ContextCollector(builder, blockComparer(view, this.schema));
    const blockBytes = blockByteLength(this.schema);
    for (const { hash, data } of items) {
      const record = builder.record(builder.functionWithGuid(hash));
      contexts.startRecord(record);
      for (let left = data.u64AsNumber("the number of alloc sites"); left > 0; left--) {
        const stack = readStack(data);
        const block = data.fileOffset;
        data.skip(blockBytes, "a MemInfoBlock");
        contexts.addAllocSite(stack, block);
      }
      for (let left = data.u64AsNumber("the number of call sites"); left > 0; left--) {
        const site = builder.callSites.add(record, readStack(data));
        if (layout.extended) builder.addCallees(site, readCallees(data));
      }
      if (!data.atEnd) throw data.error("malformed", `${data.remaining} bytes are left over in a function's record`);
    }
    return builder.finish(contexts.finish(readBlocks(this.section.file, contexts.blocks, this.schema)), dataAccess);
  }
}

// The section does not state its size, so a file that was joined on shows only by its magic, at a multiple of 8 bytes.
function checkNoSecondFile(file: Uint8Array, start: number): void {
  for (let at = start; at < file.length; at += 8) {
    if (file[at] !== file[0] || !isIndexedProfile(file.subarray(at))) continue;
    const remedy = "Indexed files cannot be joined with cat. Merge them as separate inputs.";
    throw new Cursor(file).seek(at).error("malformed", "a second indexed profile follows the first", remedy);
  }
}

function readVersion(cursor: Cursor): number {
  const start = cursor.position;
  const word = cursor.u64AsNumber("the MemProf version");
  if (word > 0 && word < SECTION_LAYOUTS.length) return word;
  cursor.position = start;
  // Version 0 starts with the offset of a table that follows it.
  if (word > start) return 0;
  throw new FormatError({
    code: "unsupported-version",
    byteOffset: cursor.fileOffset,
    message: `MemProf version ${word} is not known; 0 to ${SECTION_LAYOUTS.length - 1} are`,
    remedy: "Update profkit, or merge the raw profiles again to an older MemProf version.",
    remedyCode: "older-heap-version",
  });
}

function readSummary(cursor: Cursor): HeapSummary {
  // Later releases may append words.
  const words = cursor.child(8 * Math.max(cursor.u32(), SUMMARY_WORDS), "the summary");
  return {
    contexts: words.u64AsNumber("the number of contexts"),
    coldContexts: words.u64AsNumber("the number of cold contexts"),
    hotContexts: words.u64AsNumber("the number of hot contexts"),
    maxColdBytes: words.u64(),
    maxWarmBytes: words.u64(),
    maxHotBytes: words.u64(),
  };
}

function readSchema(cursor: Cursor): MemInfoField[] {
  const schema: MemInfoField[] = [];
  for (let left = cursor.u64AsNumber("the size of the schema"); left > 0; left--) {
    const id = cursor.u64AsNumber("a field id");
    const field = ALL_FIELDS[id - 1];
    if (!field) throw cursor.error("unsupported", `MemInfoBlock field ${id} is not known`, "Update profkit.");
    if (schema.includes(field)) throw cursor.error("malformed", `the schema lists ${field} twice`);
    schema.push(field);
  }
  return schema;
}

function readCallees(cursor: Cursor): bigint[] {
  const guids: bigint[] = [];
  for (let left = cursor.u64AsNumber("the number of callees"); left > 0; left--) guids.push(cursor.u64());
  return guids;
}

// Copies of one block may differ in AccessHistogram, which is a pointer.
function blockComparer(view: DataView, schema: readonly MemInfoField[]): (a: number, b: number) => boolean {
  const wordOffsets = schema.flatMap((field, index) => {
    const at = blockByteLength(schema.slice(0, index));
    if (field === "AccessHistogram") return [];
    return fieldByteLength(field) === 8 ? [at, at + 4] : [at];
  });
  return (a: number, b: number): boolean => wordOffsets.every((at) => view.getInt32(a + at) === view.getInt32(b + at));
}
