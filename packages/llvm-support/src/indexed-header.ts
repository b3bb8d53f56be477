import { type ByteWriter, Cursor, FormatError, startsWithBytes } from "@profkit/primitives";

/** The header of a `.profdata` file, the container that holds both counters and heap profiles. */
export interface IndexedHeader {
  readonly version: number;
  /** The upper half of the version word: LLVM's bit 56 is bit 24 here. */
  readonly flags: number;
  /** Where each part starts in the file; 0 when it is absent. */
  readonly offsets: Readonly<Record<IndexedPart, number>>;
}

const PARTS = [
  { name: "functions", since: 1 },
  { name: "memProf", since: 8 },
  { name: "binaryIds", since: 9 },
  { name: "temporalTraces", since: 10 },
  { name: "vtableNames", since: 12 },
] as const;

/** A part of a `.profdata` file that the header points to. */
export type IndexedPart = (typeof PARTS)[number]["name"];

const MAGIC = Uint8Array.of(0xff, 0x6c, 0x70, 0x72, 0x6f, 0x66, 0x69, 0x81);
const NEWEST_VERSION = 14;
const MD5_HASH_TYPE = 0n;

/** Whether the bytes begin as a `.profdata` file does. */
export function isIndexedProfile(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, MAGIC);
}

/** The size of the header in that version. The summary follows it. */
export function indexedHeaderSize(version: number): number {
  return 32 + 8 * PARTS.filter((part) => version >= part.since).length;
}

/** Reads the header of indexed versions 1 to 14, and refuses others by number. */
export function readIndexedHeader(file: Uint8Array): IndexedHeader {
  const cursor = new Cursor(file);
  if (!isIndexedProfile(file)) throw cursor.error("unrecognized", "not an indexed profile");
  cursor.skip(MAGIC.length);
  const version = cursor.u32();
  const flags = cursor.u32();
  if (version < 1 || version > NEWEST_VERSION) {
    throw new FormatError({
      code: "unsupported-version",
      byteOffset: MAGIC.length,
      message: `indexed profile version ${version} is not known; 1 to ${NEWEST_VERSION} are`,
      remedy: "Update profkit, or convert the file with `llvm-profdata merge --text` of the release that wrote it.",
    });
  }
  cursor.need(indexedHeaderSize(version) - cursor.position, "the header");
  cursor.skip(8);
  if (cursor.u64() !== MD5_HASH_TYPE) throw cursor.error("unsupported", "names are not hashed with MD5");
  const offsets = { functions: 0, memProf: 0, binaryIds: 0, temporalTraces: 0, vtableNames: 0 };
  for (const { name, since } of PARTS) {
    if (version >= since) offsets[name] = cursor.u64AsNumber("an offset in the header");
  }
  return { version, flags, offsets };
}

/**
 * Fills in the header, for which `out` must begin with `indexedHeaderSize(version)` bytes.
 * @deprecated This is a step of `writeIndexedProfile` in @profkit/instrprof-format, which writes a whole file.
 */
export function patchIndexedHeader(out: ByteWriter, header: IndexedHeader): void {
  out.finish().set(MAGIC);
  out.patchU32(8, header.version);
  out.patchU32(12, header.flags);
  PARTS.filter((part) => header.version >= part.since).forEach((part, index) => {
    out.patchU64(32 + 8 * index, header.offsets[part.name]);
  });
}
