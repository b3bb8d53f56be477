import { type ByteSource, Cursor, FormatError, startsWithBytes } from "@profkit/primitives";

/** What a COFF file is for. A DLL is `shared`. */
export type CoffType = "relocatable" | "executable" | "shared";

export interface Header {
  readonly type: CoffType;
  readonly architecture: string;
  readonly pointerSize: 4 | 8;
  /** 0 in an object. */
  readonly imageBase: bigint;
  /** Where an image's debug directory is loaded, counted from the image's base. */
  readonly debugDirectory?: { readonly relativeAddress: number; readonly byteLength: number };
  readonly sectionTableOffset: number;
  readonly sectionCount: number;
  readonly symbolTableOffset: number;
  /** The entries of the symbol table, auxiliary ones included. */
  readonly symbolCount: number;
  /** 18, or 20 in a big object, whose section numbers have 32 bits. */
  readonly symbolSize: 18 | 20;
}

const MACHINES = new Map<number, Pick<Header, "architecture" | "pointerSize">>([
  [0x014c, { architecture: "i386", pointerSize: 4 }],
  [0x01c4, { architecture: "thumb", pointerSize: 4 }],
  [0x8664, { architecture: "x86_64", pointerSize: 8 }],
  [0xaa64, { architecture: "arm64", pointerSize: 8 }],
  [0xa641, { architecture: "arm64ec", pointerSize: 8 }],
  [0xa64e, { architecture: "arm64x", pointerSize: 8 }],
]);

const DOS_MAGIC = [0x4d, 0x5a];
const PE_OFFSET_AT = 0x3c;
const PE_MAGIC = [0x50, 0x45, 0, 0];
const FILE_HEADER_BYTES = 20;
const OPTIONAL_HEADER_SIZE_AT = 16;
// The stubs of an import library start the same way, but have version 0 and no class id.
const BIG_MAGIC = [0, 0, 0xff, 0xff];
const BIG_CLASS_ID = [0xc7, 0xa1, 0xba, 0xd1, 0xee, 0xba, 0xa9, 0x4b, 0xaf, 0x20, 0xfa, 0xf6, 0x6a, 0xa4, 0xdc, 0xb8];
const BIG_CLASS_ID_AT = 12;
const BIG_HEADER_BYTES = 56;
const IMAGE_FILE_DLL = 0x2000;
const DEBUG_DIRECTORY = 6;
// By the optional header's magic: PE32 and PE32+.
const IMAGE_LAYOUTS = new Map<number, { pointerSize: 4 | 8; imageBaseAt: number; directoryCountAt: number }>([
  [0x10b, { pointerSize: 4, imageBaseAt: 28, directoryCountAt: 92 }],
  [0x20b, { pointerSize: 8, imageBaseAt: 24, directoryCountAt: 108 }],
]);

/** Whether the bytes begin as a COFF object or a PE image does. The first 28 are enough. */
export function isCoff(bytes: Uint8Array): boolean {
  return isImage(bytes) || isBigObject(bytes) || isPlainObject(bytes);
}

export function readHeader(source: ByteSource): Header {
  const head = source.read(0, Math.min(source.byteLength, BIG_HEADER_BYTES));
  if (isImage(head)) return readImageHeader(source);
  if (isBigObject(head)) return readBigHeader(new Cursor(head));
  if (isPlainObject(head)) return readFileHeader(new Cursor(head));
  throw new FormatError({ code: "unrecognized", message: "not a COFF object or PE image" });
}

export function cursorAt(source: ByteSource, byteOffset: number, byteLength: number): Cursor {
  return new Cursor(source.read(byteOffset, byteLength), { baseOffset: byteOffset });
}

// Text can start with "MZ" too, but a DOS header has zeros.
function isImage(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, DOS_MAGIC) && bytes.subarray(0, FILE_HEADER_BYTES).includes(0);
}

function isBigObject(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, BIG_MAGIC) && startsWithBytes(bytes.subarray(BIG_CLASS_ID_AT), BIG_CLASS_ID);
}

// An object has no magic: it starts with its machine, and has no optional header.
function isPlainObject(bytes: Uint8Array): boolean {
  const cursor = new Cursor(bytes);
  if (bytes.length < FILE_HEADER_BYTES || !MACHINES.has(cursor.u16())) return false;
  return cursor.seek(OPTIONAL_HEADER_SIZE_AT).u16() === 0;
}

function readMachine(cursor: Cursor): Pick<Header, "architecture" | "pointerSize"> {
  const machine = cursor.u16();
  return MACHINES.get(machine) ?? { architecture: `machine ${machine}`, pointerSize: 8 };
}

function readFileHeader(cursor: Cursor): Header {
  return {
    type: "relocatable",
    imageBase: 0n,
    ...readMachine(cursor),
    sectionCount: cursor.u16(),
    symbolTableOffset: cursor.seek(8).u32(),
    symbolCount: cursor.u32(),
    symbolSize: 18,
    sectionTableOffset: cursor.baseOffset + FILE_HEADER_BYTES + cursor.u16(),
  };
}

function readBigHeader(cursor: Cursor): Header {
  return {
    type: "relocatable",
    imageBase: 0n,
    ...readMachine(cursor.seek(6)),
    sectionCount: cursor.seek(BIG_HEADER_BYTES - 12, "the section count").u32(),
    symbolTableOffset: cursor.u32(),
    symbolCount: cursor.u32(),
    symbolSize: 20,
    sectionTableOffset: BIG_HEADER_BYTES,
  };
}

function readImageHeader(source: ByteSource): Header {
  const peOffset = cursorAt(source, PE_OFFSET_AT, 4).u32();
  if (!startsWithBytes(source.read(peOffset, PE_MAGIC.length), PE_MAGIC)) {
    throw new FormatError({ code: "unrecognized", byteOffset: peOffset, message: "a DOS program with no PE header" });
  }
  const cursor = cursorAt(source, peOffset + PE_MAGIC.length, FILE_HEADER_BYTES);
  const header = readFileHeader(cursor);
  const type = cursor.u16() & IMAGE_FILE_DLL ? "shared" : "executable";
  const optional = cursorAt(source, cursor.fileOffset, header.sectionTableOffset - cursor.fileOffset);
  const magic = optional.u16();
  const layout = IMAGE_LAYOUTS.get(magic);
  if (!layout) throw optional.seek(0).error("unsupported", `unknown kind of PE image: 0x${magic.toString(16)}`);
  const { pointerSize } = layout;
  const imageBase = optional.seek(layout.imageBaseAt, "the image's base").word(pointerSize);
  const image: Header = { ...header, type, pointerSize, imageBase };
  if (optional.seek(layout.directoryCountAt, "the data directories").u32() <= DEBUG_DIRECTORY) return image;
  optional.skip(8 * DEBUG_DIRECTORY, "the data directories");
  return { ...image, debugDirectory: { relativeAddress: optional.u32(), byteLength: optional.u32() } };
}
