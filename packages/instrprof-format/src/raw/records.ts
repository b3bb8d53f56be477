import type { Cursor, FormatError } from "@profkit/primitives";
import type { TableKernel } from "../table-kernel.js";
import type { RawHeader } from "./header.js";
import type { NameTable } from "./name-table.js";
import { recordFormat } from "./record-format.js";

/** Records that lie both in `cursor` and, at `address`, in the kernel. */
export interface RecordSection {
  readonly cursor: Cursor;
  readonly address: number;
  readonly names: Cursor;
  /** What to subtract from a record's pointers to get offsets, modulo 2^32. */
  readonly counterBase: number;
  readonly bitmapBase: number;
  /** Whether each pointer also counts from its own record. */
  readonly relative: boolean;
}

export const MIXED_RELEASES =
  "Unless the file is damaged, the program links objects or a runtime of different LLVM releases. Build it all with one.";

const HASH_BYTES = 16;

/** The address of a `RecordFormat` of kernel/raw-records.ts. */
export function putRecordFormat(kernel: TableKernel, arena: number, { version, pointerSize }: RawHeader): number {
  const format = recordFormat(version, pointerSize);
  const { size, counterPointer, bitmapPointer = 0, functionPointer, counterCount, siteCounts, valueKinds } = format;
  const places = [counterPointer, bitmapPointer, functionPointer, counterCount, siteCounts];
  const fields = Uint32Array.of(size, pointerSize, ...places, valueKinds, format.bitmapLength ?? 0);
  return kernel.fill(kernel.exports.newVector(arena), fields);
}

/** Makes a table of named records as they are stated: see `decodeRecords` in the kernel. */
export function readRecords(
  kernel: TableKernel,
  arena: number,
  names: NameTable,
  header: RawHeader,
  section: RecordSection,
): { table: number; count: number; claimedCounters: number } {
  const { cursor, address, counterBase, bitmapBase, relative } = section;
  const { size } = recordFormat(header.version, header.pointerSize);
  const count = cursor.data.length / size;
  const table = kernel.exports.newTable(arena);
  const format = putRecordFormat(kernel, arena, header);
  kernel.exports.beginInput(0, header.littleEndian);
  const claimedCounters = kernel.exports.decodeRecords(
    table,
    format,
    address,
    count,
    counterBase,
    bitmapBase,
    relative,
  );
  const named = names.nameRows(table, count, section.names);
  if (named < count) throw namelessRecord(cursor.seek(named * size), named);
  return { table, count, claimedCounters };
}

function namelessRecord(cursor: Cursor, row: number): FormatError {
  if (cursor.data.subarray(cursor.position, cursor.position + HASH_BYTES).some((byte) => byte !== 0)) {
    return cursor.error("malformed", `the name of record ${row} is not among the names`, MIXED_RELEASES);
  }
  return cursor.error(
    "malformed",
    `there are zeros where record ${row} should be: the records were padded when linked, or never written`,
    "Link without /INCREMENTAL, and with the profile runtime that came with the compiler: one built by GCC pads them.",
  );
}
