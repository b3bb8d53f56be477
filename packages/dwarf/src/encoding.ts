import type { Cursor } from "@profkit/primitives";

/** What decides the sizes of a unit's fields. */
export interface Encoding {
  readonly version: number;
  readonly addressSize: number;
  /** 8 in DWARF64. */
  readonly offsetSize: 4 | 8;
}

const DWARF64_ESCAPE = 0xffff_ffff;
const VERSIONS = { oldest: 2, newest: 5 };

/** Reads the length that opens a unit or a line table, which also says whether it is DWARF64. */
export function readInitialLength(cursor: Cursor): { byteLength: number; offsetSize: 4 | 8 } {
  const first = cursor.u32();
  return first === DWARF64_ESCAPE
    ? { byteLength: cursor.u64AsNumber("a length"), offsetSize: 8 }
    : { byteLength: first, offsetSize: 4 };
}

export function readVersion(cursor: Cursor): number {
  const version = cursor.u16();
  if (version >= VERSIONS.oldest && version <= VERSIONS.newest) return version;
  throw cursor.error(
    "unsupported-version",
    `DWARF version ${version} is not one of ${VERSIONS.oldest} to ${VERSIONS.newest}`,
    "If the file is not damaged, compile with -gdwarf-5.",
  );
}

/** An unsigned size, offset or index. */
export function readUnsigned(cursor: Cursor, byteLength: number): number {
  switch (byteLength) {
    case 1:
      return cursor.u8();
    case 2:
      return cursor.u16();
    case 3:
      return cursor.littleEndian ? cursor.u16() + cursor.u8() * 0x10000 : cursor.u16() * 0x100 + cursor.u8();
    case 4:
      return cursor.u32();
    case 8:
      return cursor.u64AsNumber();
    default:
      throw cursor.error("unsupported", `a number of ${byteLength} bytes is not supported`);
  }
}

export function readAddress(cursor: Cursor, addressSize: number): bigint {
  return addressSize === 8 ? cursor.u64() : BigInt(readUnsigned(cursor, addressSize));
}

/**
 * A code address as a signed `number`, which spares the range and line tables a `bigint` a row. It is exact for the
 * lowest and the highest 2^53 addresses, where programs and kernels lie.
 */
export function readPc(cursor: Cursor, addressSize: number): number {
  if (addressSize !== 8) return readUnsigned(cursor, addressSize);
  const first = cursor.u32();
  const second = cursor.u32();
  const low = cursor.littleEndian ? first : second;
  const high = (cursor.littleEndian ? second : first) | 0;
  // Without the multiplication, V8 keeps a small address as an integer.
  return high === 0 ? low : high * 2 ** 32 + low;
}

/** The highest address, as {@link readPc} gives it. */
export function highestPc(addressSize: number): number {
  return addressSize === 8 ? -1 : 2 ** (8 * addressSize) - 1;
}

/** Linkers give discarded code the address 0, or one of the two highest. */
export function isDiscarded(pc: number, addressSize: number, hasCodeAtZero: boolean): boolean {
  if (pc === 0) return !hasCodeAtZero;
  const highest = highestPc(addressSize);
  return pc === highest || pc === highest - 1;
}
