import { type ByteSource, Cursor, FormatError, startsWithBytes } from "@profkit/primitives";

/** What an ELF file is for. A position-independent executable is `shared`. */
export type ElfType = "relocatable" | "executable" | "shared" | "core" | "other";

/** The word size and byte order of a file. */
export interface Encoding {
  readonly littleEndian: boolean;
  readonly pointerSize: 4 | 8;
}

/** Where the section headers or the program headers lie. */
export interface TablePlace {
  readonly byteOffset: number;
  readonly entrySize: number;
  readonly count: number;
}

export interface Header extends Encoding {
  readonly type: ElfType;
  readonly machine: number;
  readonly programHeaders: TablePlace;
  readonly sectionHeaders: TablePlace;
  readonly namesSection: number;
}

const MAGIC = [0x7f, 0x45, 0x4c, 0x46];
const IDENT_BYTES = 16;
const LARGEST_HEADER_BYTES = 64;
const TYPES: readonly ElfType[] = ["other", "relocatable", "executable", "shared", "core"];

/** Whether the bytes begin as an ELF file does. Four bytes are enough. */
export function isElf(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, MAGIC);
}

export function readHeader(source: ByteSource): Header {
  const bytes = source.read(0, Math.min(source.byteLength, LARGEST_HEADER_BYTES));
  const encoding = readEncoding(bytes);
  const cursor = new Cursor(bytes, encoding).seek(IDENT_BYTES);
  const type = TYPES[cursor.u16()] ?? "other";
  const machine = cursor.u16();
  cursor.skip(4 + encoding.pointerSize, "the version and entry point");
  const programOffset = readSize(cursor, encoding);
  const sectionOffset = readSize(cursor, encoding);
  cursor.skip(6, "the flags and header size");
  const programHeaders = { byteOffset: programOffset, entrySize: cursor.u16(), count: cursor.u16() };
  const sectionHeaders = { byteOffset: sectionOffset, entrySize: cursor.u16(), count: cursor.u16() };
  return { ...encoding, type, machine, programHeaders, sectionHeaders, namesSection: cursor.u16() };
}

/** A size or offset as wide as the file's pointers. */
export function readSize(cursor: Cursor, { pointerSize }: Encoding): number {
  return pointerSize === 8 ? cursor.u64AsNumber() : cursor.u32();
}

/** Reads a table of headers, each through a cursor of its own. */
export function readTable<Entry>(
  source: ByteSource,
  { littleEndian }: Encoding,
  { byteOffset, entrySize, count }: TablePlace,
  readEntry: (cursor: Cursor) => Entry,
): Entry[] {
  const entries: Entry[] = [];
  if (count === 0) return entries;
  const table = new Cursor(source.read(byteOffset, count * entrySize), { littleEndian, baseOffset: byteOffset });
  while (entries.length < count) entries.push(readEntry(table.child(entrySize)));
  return entries;
}

function readEncoding(bytes: Uint8Array): Encoding {
  if (!isElf(bytes)) throw new FormatError({ code: "unrecognized", message: "not an ELF file" });
  const cursor = new Cursor(bytes);
  cursor.need(IDENT_BYTES, "the ELF header");
  const [elfClass, byteOrder] = bytes.subarray(MAGIC.length);
  if (elfClass !== 1 && elfClass !== 2) throw cursor.seek(4).error("malformed", `unknown ELF class ${elfClass}`);
  if (byteOrder !== 1 && byteOrder !== 2) throw cursor.seek(5).error("malformed", `unknown byte order ${byteOrder}`);
  return { littleEndian: byteOrder === 1, pointerSize: elfClass === 2 ? 8 : 4 };
}
