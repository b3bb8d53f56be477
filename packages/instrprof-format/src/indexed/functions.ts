// Reads the function table of an indexed file.
import { type HashTableItem, type IndexedHeader, readHashTableSize } from "@profkit/llvm-support";
import { type ByteSource, Cursor, FormatError } from "@profkit/primitives";
import { type FunctionRecord, functionsOf } from "../function-table.js";
import { columnsOf, makeLayout } from "../layout.js";
import { copyOfTable } from "../table-joiner.js";
import { type TableKernel, withKernel } from "../table-kernel.js";
import { UNIFORMITY_DROPPED, type WarningOptions } from "../warnings.js";

const BUCKETS_A_PIECE = 2 ** 12;
const WINDOW_BYTES = 2 ** 17;
const TABLE_HEAD_BYTES = 16;

/** A cursor on a file from `byteOffset` on, up to its end or to `maxByteLength`. */
export function cursorAt(file: ByteSource, byteOffset: number, what: string, maxByteLength = file.byteLength): Cursor {
  if (byteOffset > file.byteLength) {
    const message = `truncated: ${what} is at byte ${byteOffset} but there are ${file.byteLength}`;
    throw new FormatError({ code: "truncated", byteOffset: 0, message });
  }
  const bytes = file.read(byteOffset, Math.min(maxByteLength, file.byteLength - byteOffset));
  return new Cursor(bytes, { baseOffset: byteOffset });
}

/**
 * Decodes the functions in the file's order, a small piece at a time, and returns where their table ends. `visit` gets
 * each piece as a table in the kernel, with the share of the buckets that is done.
 */
export function visitFunctions(
  kernel: TableKernel,
  file: ByteSource,
  { version, offsets }: IndexedHeader,
  options: WarningOptions,
  visit: (piece: number, done: number) => void,
): number {
  const { exports } = kernel;
  const head = cursorAt(file, offsets.functions, "the hash table", TABLE_HEAD_BYTES);
  const { bucketCount, itemCount } = readHashTableSize(head, file.byteLength);
  const arena = exports.newArena();
  const [piece, buckets, scratch] = [exports.newTable(arena), exports.newVector(arena), exports.newVector(arena)];
  openWindow(kernel, arena, file, version);
  try {
    for (let first = 0; first < bucketCount; first += BUCKETS_A_PIECE) {
      const count = Math.min(BUCKETS_A_PIECE, bucketCount - first);
      kernel.fillFrom(buckets, file, head.fileOffset + 8 * first, 8 * count);
      exports.readBuckets(piece, buckets, first, scratch);
      visit(piece, (first + count) / bucketCount);
    }
  } finally {
    kernel.moveWindow = undefined;
    exports.freeArena(arena);
  }
  const found = exports.countItemsRead();
  if (found !== itemCount)
    throw head.error("malformed", `a hash table announces ${itemCount} items but holds ${found}`);
  if (exports.hasUniformity()) options.onWarning?.(UNIFORMITY_DROPPED);
  return head.fileOffset + 8 * bucketCount;
}

function openWindow(kernel: TableKernel, arena: number, file: ByteSource, version: number): void {
  const window = kernel.exports.newVector(arena);
  kernel.exports.beginIndexed(version, file.byteLength, window);
  kernel.moveWindow = (byteOffset, byteLength): void => {
    kernel.fillFrom(
      window,
      file,
      byteOffset,
      Math.min(Math.max(byteLength, WINDOW_BYTES), file.byteLength - byteOffset),
    );
  };
}

/** The records of one name. */
export function recordsOfItem({ hash, key, data }: HashTableItem, version: number): FunctionRecord[] {
  const { layout, ...rest } = withKernel((kernel, arena) => {
    const { exports } = kernel;
    const [table, bytes] = [exports.newTable(arena), exports.newVector(arena)];
    const address = kernel.fill(bytes, data.data);
    exports.beginIndexed(version, data.data.length, bytes);
    exports.beginInput(address - data.baseOffset, true);
    exports.readRecords(table, address, data.data.length);
    return copyOfTable(kernel.viewTable(table));
  });
  const names = { bytes: key, spans: new Uint32Array(2 * layout.length).map((_, cell) => (cell % 2) * key.length) };
  const named = makeLayout(names, { ...columnsOf(layout), nameHashes: new BigUint64Array(layout.length).fill(hash) });
  return [...functionsOf({ functions: { ...rest, layout: named } })];
}
