import { ByteWriter, FormatError, type WriteLater } from "@profkit/primitives";
import { type HeapKernel, putColumns, viewResults, withKernel } from "../heap-kernel.js";
import type { ContextTable, HeapProfile, RecordTable } from "../model/heap-profile.js";
import { blockByteLength, fieldByteLength, type MemInfoField, offsetInBlock } from "../model/mem-info.js";
import { BY_RADIX_INDEX } from "../protocol.js";
import type { StackReferences } from "./stack-writers.js";

type Write = (bytes: Uint8Array) => void;

/** What the records of a file hold. */
export interface RecordForm {
  readonly schema: readonly MemInfoField[];
  readonly withCallees: boolean;
  readonly references: StackReferences;
}

const INDEX_BYTES = 4;
const BUCKET_HEAD_BYTES = 2;
// The numbers of buckets and of records.
const TABLE_HEAD_BYTES = 16;
// A hash, two sizes, a key, and the numbers of both kinds of sites.
const RECORD_HEAD_BYTES = 48;

/** Appends the hash table of the records, which are most of a file, and returns the offset of its buckets. */
export function writeRecordTable(out: ByteWriter, profile: HeapProfile, form: RecordForm, later?: WriteLater): number {
  const { records } = profile;
  const start = out.byteLength;
  const [bucketCount, filledCount] = withKernel(
    (kernel) => [
      kernel.exports.bucketCountFor(records.length),
      kernel.exports.countFilledBuckets(kernel.put(records.guid), records.length),
    ],
    crowdedBucket,
  );
  const tableBytes = TABLE_HEAD_BYTES + 8 * bucketCount;
  const stream = (write: Write): void => streamRecordTable(write, start, profile, form);
  if (later && form.references.form === BY_RADIX_INDEX) {
    const end = start + BUCKET_HEAD_BYTES * filledCount + radixRecordBytes(records, form);
    later(end + (-end & 7) + tableBytes - start, stream);
  } else {
    stream((bytes) => out.bytes(bytes));
  }
  return out.byteLength - tableBytes;
}

function crowdedBucket(_reason: number, _at: number, count: bigint): FormatError {
  return new FormatError({ code: "limit", message: `${count} keys share a hash bucket; the format allows 65,535` });
}

/** What the records take where their sites name stacks by radix index. */
export function radixRecordBytes(
  records: RecordTable,
  { schema, withCallees }: Omit<RecordForm, "references">,
): number {
  const allocSites = records.allocSiteContext.length * (INDEX_BYTES + blockByteLength(schema));
  const callSites = records.callSiteStack.length * (INDEX_BYTES + (withCallees ? 8 : 0));
  const callees = withCallees ? [...records.calleeGuids.values()].reduce((sum, { length }) => sum + 8 * length, 0) : 0;
  return RECORD_HEAD_BYTES * records.length + allocSites + callSites + callees;
}

function streamRecordTable(
  write: Write,
  start: number,
  { records, contexts }: HeapProfile,
  { schema, withCallees, references }: RecordForm,
): void {
  const sites = [records.allocSiteStart, records.allocSiteContext, records.callSiteStart, records.callSiteStack];
  const columns = [records.guid, ...sites, contexts.stack, ...calleeColumns(records)];
  withKernel((kernel) => {
    const indexBytes = references.form === BY_RADIX_INDEX ? INDEX_BYTES : 0;
    const blockBytes = indexBytes + blockByteLength(schema);
    const blocks = kernel.allocate(contexts.length * blockBytes);
    packFields(kernel, contexts, schema, blocks + indexBytes, blockBytes);
    const tables = putColumns(kernel, [...columns, ...references.columns]);
    kernel.exports.beginRecordTable(tables, records.length, blocks, blockBytes, references.form, withCallees);
    if (indexBytes > 0) kernel.exports.packStackIndexes(contexts.length);
    let offset = start;
    while (kernel.exports.writeRecords(offset)) {
      const [piece] = viewResults(kernel);
      offset += piece.length;
      write(piece);
    }
    const [bucketOffsets] = viewResults(kernel);
    const table = new ByteWriter();
    table.zeros(-offset & 7);
    table.u64(bucketOffsets.length / 8);
    table.u64(records.length);
    table.bytes(bucketOffsets);
    write(table.finish());
  });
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

/** Writes the block of each context, from `blocks` on and `blockBytes` apart. */
function packFields(
  kernel: HeapKernel,
  { length, fields }: ContextTable,
  schema: readonly MemInfoField[],
  blocks: number,
  blockBytes: number,
): void {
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
}
