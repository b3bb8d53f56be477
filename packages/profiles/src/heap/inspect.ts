import {
  type HeapProfile,
  heapVersionOf,
  isIndexedHeapProfile,
  isRawHeapProfile,
  type MemInfoColumns,
  readHeapProfile,
  readRawHeapProfile,
} from "@profkit/memprof-format";
import { toHex } from "@profkit/primitives";
import type { Inspection } from "../job/inspection.js";

export function inspectHeap(found: Inspection, bytes: Uint8Array): void {
  const isRaw = isRawHeapProfile(bytes);
  found.format = isRaw ? "raw" : isIndexedHeapProfile(bytes) ? "indexed" : "yaml";
  found.description = `${found.format === "yaml" ? "YAML" : found.format} heap profile`;
  Object.assign(found, heapVersionOf(bytes));
  if (isRaw) describeDumps(found, bytes);
  else describeRecords(found, bytes);
  found.next = "rank-sites";
}

/** For the heap data of a file that has counters too. Only the releases that read both parts read the file. */
export function inspectHeapPart(found: Inspection, bytes: Uint8Array): void {
  const { version, readers } = heapVersionOf(bytes);
  found.description += ", with a heap profile";
  found.flags.push("heap");
  Object.assign(found, { readers });
  Object.assign(found.contents, { heapVersion: version }, contextContents(readHeapProfile(bytes).profile));
}

function describeDumps(found: Inspection, bytes: Uint8Array): void {
  const { dumps } = readRawHeapProfile(bytes);
  const blocks = dumps.map((dump) => dump.blocks);
  const buildIds = dumps.flatMap(({ segments }) => segments.flatMap(({ buildId }) => (buildId ? toHex(buildId) : [])));
  found.buildIds = [...new Set(buildIds)];
  if (blocks.some(({ histograms }) => histograms.size > 0)) found.flags.push("histograms");
  found.contents = { dumps: dumps.length, ...blockContents(blocks) };
}

function describeRecords(found: Inspection, bytes: Uint8Array): void {
  const file = readHeapProfile(bytes);
  const { profile } = file;
  if (profile.contexts.fields.TotalAccessCount) found.flags.push("access-counts");
  if (profile.dataAccess) found.flags.push("data-access");
  found.contents = {
    containerVersion: file.format === "indexed" ? file.reader.containerVersion : undefined,
    functions: profile.records.length,
    frames: profile.frames.length,
    ...contextContents(profile),
  };
}

function contextContents({ contexts }: HeapProfile): Inspection["contents"] {
  return blockContents([contexts]);
}

function blockContents(tables: readonly { length: number; fields: MemInfoColumns }[]): Inspection["contents"] {
  const sum = (field: keyof MemInfoColumns): bigint =>
    tables.reduce((total, { fields }) => fields[field]?.reduce((a, b) => a + b, total) ?? total, 0n);
  return {
    contexts: tables.reduce((total, { length }) => total + length, 0),
    allocations: sum("AllocCount"),
    allocatedBytes: sum("TotalSize"),
  };
}
