// Reads the function table of an indexed file.
import { type HashTableItem, type IndexedHeader, readHashTableSize } from "@profkit/llvm-support";
import { type ByteSource, Cursor, FormatError } from "@profkit/primitives";
import { type FunctionRecord, type FunctionTable, functionsOf } from "../function-table.js";
import { columnsOf, makeLayout } from "../layout.js";
import { copyOfTable, TableJoiner } from "../table-joiner.js";
import { type TableKernel, withKernel } from "../table-kernel.js";
import { UNIFORMITY_DROPPED, type WarningOptions } from "../warnings.js";

const BUCKETS_A_PIECE = 2 ** 11;
const WINDOW_BYTES = 2 ** 17;
const TABLE_HEAD_BYTES = 16;
const ROOM_TO_SPARE = 1.2;

/** A cursor on a file from `byteOffset` on, up to its end or to `maxByteLength`. */
export function cursorAt(file: ByteSource, byteOffset: number, what: string, maxByteLength = file.byteLength): Cursor {
  if (byteOffset > file.byteLength) {
    const message = `truncated: ${what} is at byte ${byteOffset} but there are ${file.byteLength}`;
    throw new FormatError({ code: "truncated", byteOffset: 0, message });
  }
  const bytes = file.read(byteOffset, Math.min(maxByteLength, file.byteLength - byteOffset));
  return new Cursor(bytes, { baseOffset: byteOffset });
}

/** All functions, in the file's order, and where their table ends. Only a small piece of the file is held at a time. */
export function readFunctions(
  file: ByteSource,
  { version, offsets }: IndexedHeader,
  options: WarningOptions,
): { functions: FunctionTable; end: number } {
  const head = cursorAt(file, offsets.functions, "the hash table", TABLE_HEAD_BYTES);
  const { bucketCount, itemCount } = readHashTableSize(head, file.byteLength);
  const joiner = new TableJoiner();
  withKernel((kernel, arena) => {
    const { exports } = kernel;
    openWindow(kernel, arena, file, version);
    try {
      for (let first = 0; first < bucketCount; first += BUCKETS_A_PIECE) {
        const count = Math.min(BUCKETS_A_PIECE, bucketCount - first);
        // Names fall into buckets at random, so a piece tells the size of the whole.
        const expect = (needed: number): number =>
          first + count < bucketCount
            ? Math.min((ROOM_TO_SPARE * needed * bucketCount) / (first + count), file.byteLength)
            : 0;
        kernel.withArena((piece) => {
          const table = exports.newTable(piece);
          exports.readBuckets(
            piece,
            table,
            kernel.vectorOf(piece, file.read(head.fileOffset + 8 * first, 8 * count)),
            first,
          );
          joiner.append(kernel.viewTable(table), { expect });
        });
      }
    } finally {
      kernel.moveWindow = undefined;
    }
    const found = exports.countItemsRead();
    if (found !== itemCount)
      throw head.error("malformed", `a hash table announces ${itemCount} items but holds ${found}`);
    if (exports.hasUniformity()) options.onWarning?.(UNIFORMITY_DROPPED);
  });
  return { functions: joiner.finish(), end: head.fileOffset + 8 * bucketCount };
}

function openWindow(kernel: TableKernel, arena: number, file: ByteSource, version: number): void {
  const window = kernel.exports.newVector(arena);
  kernel.exports.beginIndexed(version, file.byteLength, window);
  kernel.moveWindow = (byteOffset, byteLength): void => {
    kernel.fill(
      window,
      file.read(byteOffset, Math.min(Math.max(byteLength, WINDOW_BYTES), file.byteLength - byteOffset)),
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
