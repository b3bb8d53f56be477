// `__llvm_covmap` has a header and a list of file names for each translation unit.
import { nameHash } from "@profkit/llvm-support";
import { ByteWriter, Cursor, decodeName, FormatError } from "@profkit/primitives";
import { decompress } from "@profkit/primitives/compression";
import { joinPath } from "./paths.js";

/** The versions that are read, counted from 1 as LLVM names them. The file stores one less. */
export const VERSIONS = { oldest: 2, newest: 7 } as const;

/** The first version with each feature. */
export const SINCE = { recordSection: 4, compilationDirectory: 6 } as const;

const OLD_RECORD_BYTES = 20;

export interface Unit {
  readonly version: number;
  /** What function records know it by. */
  readonly key: bigint;
  readonly files: readonly string[];
  /** Before version 4 a unit holds its own records. Here they are in the later form. */
  readonly records?: Uint8Array;
}

export function readUnits(cursor: Cursor, compilationDirectory: string | undefined): Unit[] {
  const units: Unit[] = [];
  for (skipPadding(cursor); !cursor.atEnd; skipPadding(cursor)) units.push(readUnit(cursor, compilationDirectory));
  return units;
}

// Units are aligned to 8 bytes, and a COFF linker may add more zeros. No header begins with eight.
function skipPadding(cursor: Cursor): void {
  cursor.position = Math.min(cursor.data.length, cursor.position + (-cursor.position & 7));
  while (cursor.remaining >= 8 && cursor.view.getBigUint64(cursor.position) === 0n) cursor.skip(8);
}

function readUnit(cursor: Cursor, compilationDirectory: string | undefined): Unit {
  cursor.need(16, "a unit's header");
  const [recordCount, namesSize, dataSize] = [cursor.u32(), cursor.u32(), cursor.u32()];
  const version = readVersion(cursor);
  if (version >= SINCE.recordSection && (recordCount !== 0 || dataSize !== 0)) {
    throw cursor.error("malformed", `a unit of version ${version} claims to hold function records`);
  }
  const headers = cursor.child(recordCount * OLD_RECORD_BYTES, "the function records");
  const names = cursor.child(namesSize, "the file names");
  const data = cursor.child(dataSize, "the regions");
  const key = nameHash(names.data);
  const recorded = readFileNames(names, version);
  const directory = compilationDirectory || recorded[0];
  const isJoined = (index: number): boolean => index > 0 && version >= SINCE.compilationDirectory;
  return {
    version,
    key,
    files: recorded.map((name, index) => (isJoined(index) ? joinPath(directory, name) : name)),
    records: version < SINCE.recordSection ? modernRecords(headers, data, key) : undefined,
  };
}

function readVersion(cursor: Cursor): number {
  const version = cursor.u32() + 1;
  if (version >= VERSIONS.oldest && version <= VERSIONS.newest) return version;
  throw new FormatError({
    code: "unsupported-version",
    section: cursor.section,
    byteOffset: cursor.fileOffset - 4,
    message: `coverage mapping version ${version} is not known; ${VERSIONS.oldest} to ${VERSIONS.newest} are`,
    remedy:
      version > VERSIONS.newest ? "If the file is not damaged, a newer LLVM wrote it: update profkit." : undefined,
  });
}

function readFileNames(cursor: Cursor, version: number): string[] {
  const count = cursor.uleb();
  const list = version >= SINCE.recordSection ? uncompressedList(cursor) : cursor;
  list.need(count, "the file names");
  return Array.from({ length: count }, () => decodeName(list.bytes(list.uleb(), "a file name")));
}

function uncompressedList(cursor: Cursor): Cursor {
  const plainSize = cursor.uleb();
  const zlibSize = cursor.uleb();
  if (zlibSize === 0) return cursor;
  const { section, fileOffset: byteOffset } = cursor;
  const plain = decompress("zlib", cursor.bytes(zlibSize, "the file names"), plainSize, { section, byteOffset });
  return new Cursor(plain, { section, baseOffset: byteOffset });
}

function modernRecords(headers: Cursor, data: Cursor, key: bigint): Uint8Array {
  const keyBytes = new Uint8Array(8);
  new DataView(keyBytes.buffer).setBigUint64(0, key, headers.littleEndian);
  const out = new ByteWriter();
  while (!headers.atEnd) {
    const size = headers.view.getUint32(headers.position + 8, headers.littleEndian);
    out.bytes(headers.bytes(OLD_RECORD_BYTES));
    out.bytes(keyBytes);
    out.bytes(data.bytes(size, "a function's regions"));
    out.align(8);
  }
  return out.finish();
}
