import type { ReleaseRange, VersionFacts } from "@profkit/llvm-support";
import { Cursor, type FormatError, startsWithBytes } from "@profkit/primitives";
import { type Failure, takeResults, withKernel } from "../heap-kernel.js";
import {
  ALL_FIELDS,
  blockByteLength,
  columnsOfBlocks,
  fieldByteLength,
  HINT_FIELDS,
  type MemInfoColumns,
  mapColumns,
  offsetInBlock,
} from "../model/mem-info.js";
import { TOO_MANY_ADDRESSES, TRUNCATED } from "../protocol.js";

/** One executable mapping of the profiled process. */
export interface RawSegment {
  readonly start: bigint;
  readonly end: bigint;
  /** From version 3 on, the load bias; before, the offset in the file. */
  readonly offset: bigint;
  /** Absent before version 3, and for a binary that was linked without one. */
  readonly buildId: Uint8Array | undefined;
}

/** What the runtime wrote at one time: at exit, or for a call of `__memprof_profile_dump`. */
export interface RawDump {
  readonly version: number;
  /** The releases that write that version. */
  readonly writers: ReleaseRange;
  readonly byteLength: number;
  /** The main program first. */
  readonly segments: readonly RawSegment[];
  /** One row a MemInfoBlock. */
  readonly blocks: {
    readonly length: number;
    /** A row of `stacks`. */
    readonly stack: Uint32Array;
    readonly fields: MemInfoColumns;
    /** Accesses to each 8 bytes of the allocations, by row. */
    readonly histograms: ReadonlyMap<number, BigUint64Array>;
  };
  /** Stack `i` has the addresses from `start[i]` up to `start[i + 1]`, innermost first, each inside a call. */
  readonly stacks: {
    readonly length: number;
    readonly start: Uint32Array;
    readonly addresses: BigUint64Array;
  };
}

/** A `.memprofraw` file: one dump or more, back to back. */
export interface RawHeapProfile {
  readonly dumps: readonly RawDump[];
}

/** Options of {@link readRawHeapProfile}. */
export interface RawHeapReadOptions {
  /** Keeps only the four fields that clang 19 and later read, which saves time and memory. */
  readonly hintFieldsOnly?: boolean;
}

interface RawLayout {
  readonly writers: RawDump["writers"];
  readonly fieldCount: number;
  readonly cellBytes: 0 | 2 | 8;
}

const MAGIC = [0x81, 0x72, 0x66, 0x6f, 0x72, 0x70, 0x6d, 0xff];
const HEADER_BYTES = 48;
// In the order of their numbers in protocol.ts.
const ITEMS = ["stacks", "addresses", "blocks", "histogram cells"];
export const MAX_BUILD_ID_BYTES = 32;
export const OLDEST_WITH_BUILD_IDS = 3;
const OLDEST_STILL_READ = 3;
const LAYOUTS: Readonly<Record<number, RawLayout>> = {
  1: { writers: { oldest: 14, newest: 15 }, fieldCount: 19, cellBytes: 0 },
  2: { writers: { oldest: 16, newest: 16 }, fieldCount: 25, cellBytes: 0 },
  3: { writers: { oldest: 17, newest: 18 }, fieldCount: 25, cellBytes: 0 },
  4: { writers: { oldest: 19, newest: 21 }, fieldCount: 27, cellBytes: 8 },
  5: { writers: { oldest: 22 }, fieldCount: 27, cellBytes: 2 },
};

/** Whether the bytes begin as a `.memprofraw` file does. */
export function isRawHeapProfile(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, MAGIC);
}

export function rawVersionOf(bytes: Uint8Array): VersionFacts {
  if (bytes.length < MAGIC.length + 8) return {};
  const version = Number(new Cursor(bytes).seek(MAGIC.length).u64());
  const writers = LAYOUTS[version]?.writers;
  return { version, writers, readers: writers && version >= OLDEST_STILL_READ ? { oldest: writers.oldest } : writers };
}

/**
 * Reads raw versions 1 to 5. The result holds addresses: a `HeapSymbolizer` turns them into frames.
 */
export function readRawHeapProfile(bytes: Uint8Array, options: RawHeapReadOptions = {}): RawHeapProfile {
  const cursor = new Cursor(bytes);
  if (!isRawHeapProfile(bytes)) throw cursor.error("unrecognized", "not a raw heap profile");
  const dumps: RawDump[] = [];
  while (!cursor.atEnd) dumps.push(readDump(cursor, options));
  return { dumps };
}

function readDump(file: Cursor, options: RawHeapReadOptions): RawDump {
  const start = file.position;
  if (!startsWithBytes(file.data.subarray(start), MAGIC.slice(0, file.remaining))) {
    throw file.error(
      "malformed",
      `${file.remaining} bytes after a heap profile are not another one`,
      "With log_path=stdout, the program's own output ends up in the file. Give log_path a file name.",
    );
  }
  needWritten(file, HEADER_BYTES);
  file.skip(MAGIC.length);
  const version = file.u64AsNumber("the version");
  const layout = LAYOUTS[version];
  if (!layout) {
    const message = `raw heap profile version ${version} is not known; ${Object.keys(LAYOUTS).join(", ")} are`;
    throw file.seek(start + MAGIC.length).error("unsupported-version", message, "Update profkit.");
  }
  const byteLength = file.u64AsNumber("the profile's size");
  needWritten(file.seek(start), byteLength);
  const dump = file.child(byteLength).seek(24, "the header");
  const [segmentsAt, blocksAt, stacksAt] = [dump.u64AsNumber(), dump.u64AsNumber(), dump.u64AsNumber()];
  const segments = readSegments(dump.seek(segmentsAt, "the segment table"), version >= OLDEST_WITH_BUILD_IDS);
  dump.seek(stacksAt, "the stack table").seek(blocksAt, "the block table");
  return {
    version,
    writers: layout.writers,
    byteLength,
    segments,
    ...readTables(dump, layout, stacksAt, blocksAt, options),
  };
}

function needWritten(file: Cursor, byteLength: number): void {
  if (byteLength <= file.remaining) return;
  throw file.error(
    "truncated",
    `truncated: the heap profile needs ${byteLength} bytes but ${file.remaining} are there`,
    "The program may have died while writing it, or the disk was full. Run it again to a normal exit.",
  );
}

function readCount(cursor: Cursor, leastItemBytes: number, what: string): number {
  const count = cursor.u64AsNumber(`the number of ${what}`);
  cursor.need(count * leastItemBytes, `${count} ${what}`);
  return count;
}

function readSegments(cursor: Cursor, hasBuildIds: boolean): RawSegment[] {
  return Array.from({ length: readCount(cursor, 24 + MAX_BUILD_ID_BYTES, "segments") }, () => {
    const [start, end, offset] = [cursor.u64(), cursor.u64(), cursor.u64()];
    const idBytes = hasBuildIds ? cursor.u64AsNumber("the size of a build id") : 0;
    if (idBytes > MAX_BUILD_ID_BYTES) throw cursor.error("malformed", `a build id cannot have ${idBytes} bytes`);
    const buildId = Uint8Array.from(cursor.bytes(MAX_BUILD_ID_BYTES).subarray(0, idBytes));
    return { start, end, offset, buildId: idBytes > 0 ? buildId : undefined };
  });
}

function readTables(
  dump: Cursor,
  layout: RawLayout,
  stacksAt: number,
  blocksAt: number,
  { hintFieldsOnly }: RawHeapReadOptions,
): Pick<RawDump, "blocks" | "stacks"> {
  const { data, view } = dump;
  const { cellBytes } = layout;
  const schema = ALL_FIELDS.slice(0, layout.fieldCount);
  const blockBytes = blockByteLength(schema);
  const cellCountAt = offsetInBlock(ALL_FIELDS, "AccessHistogramSize");
  const hints = HINT_FIELDS.filter((field) => schema.includes(field));
  const failureBefore =
    (end: number): Failure =>
    (reason, at, first, second) =>
      tableError(dump.seek(at), end - at, reason, first, second);
  const [ids, starts, addresses] = withKernel((kernel) => {
    kernel.exports.readStackTable(kernel.put(data.subarray(stacksAt)), stacksAt, data.length);
    return takeResults(kernel);
  }, failureBefore(data.length));
  const start = new Uint32Array(starts);
  const blocksEnd = blocksAt < stacksAt ? stacksAt : data.length;
  const [tables, hintColumns] = withKernel((kernel) => {
    const { exports } = kernel;
    const [table, stackIds] = [data.subarray(blocksAt, blocksEnd), new Uint8Array(ids)].map((part) => kernel.put(part));
    exports.readBlockTable(table, blocksAt, blocksEnd, stackIds, start.length - 1, blockBytes, cellCountAt, cellBytes);
    const columns = takeResults(kernel).map((buffer) => new Uint32Array(buffer));
    const places = hints.flatMap((field) => [offsetInBlock(schema, field), fieldByteLength(field)]);
    exports.giveBlockFields(kernel.put(Uint32Array.from(places)), hints.length);
    return [columns, takeResults(kernel)] as const;
  }, failureBefore(blocksEnd));
  const [stack, offsets, withHistogram] = tables;
  const histograms = new Map<number, BigUint64Array>();
  for (const row of withHistogram) {
    const cellCount = view.getUint32(blocksAt + offsets[row] + cellCountAt, true);
    histograms.set(row, readHistogram(dump.seek(blocksAt + offsets[row] + blockBytes), cellCount, cellBytes));
  }
  const blocks = data.subarray(blocksAt, blocksAt + (offsets.at(-1) ?? 0) + blockBytes);
  const known = mapColumns(hints, (field) => new BigUint64Array(hintColumns[hints.indexOf(field)]));
  const fields = hintFieldsOnly ? known : columnsOfBlocks({ bytes: new Uint8Array(blocks), offsets, schema }, known);
  return {
    blocks: { length: stack.length, stack, fields, histograms },
    stacks: { length: start.length - 1, start, addresses: new BigUint64Array(addresses) },
  };
}

function tableError(cursor: Cursor, remaining: number, reason: number, first: bigint, second: bigint): FormatError {
  if (reason === TRUNCATED) {
    return cursor.error("truncated", `truncated: ${remaining} bytes remain for ${second} ${ITEMS[Number(first)]}`);
  }
  if (reason === TOO_MANY_ADDRESSES) return cursor.error("limit", `a stack has ${first} addresses; the limit is 1,024`);
  return cursor.error("malformed", "a block's call stack is not in the stack table");
}

function readHistogram(cursor: Cursor, cellCount: number, cellBytes: number): BigUint64Array {
  return new BigUint64Array(cellCount).map(() => {
    if (cellBytes === 8) return cursor.u64();
    // A 12-bit mantissa under a 4-bit exponent.
    const cell = cursor.u16();
    return BigInt((cell & 0xfff) << (cell >> 12));
  });
}
