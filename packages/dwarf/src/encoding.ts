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
