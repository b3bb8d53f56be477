import {
  type ByteSource,
  Cursor,
  decodeText,
  FormatError,
  type ObjectSection,
  toByteSource,
} from "@profkit/primitives";
import { type Compression, decompress } from "@profkit/primitives/compression";
import { type Encoding, type Header, readSize, readTable } from "./header.js";

/** One section of an ELF file. */
export interface ElfSection extends ObjectSection {
  /** Its place in `sections`. */
  readonly index: number;
  /** `sh_type`, `sh_link` and `sh_info`. */
  readonly type: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
  /** Whether it holds code. */
  readonly executable: boolean;
  readonly fileOffset: number;
  /** The bytes that it takes in the file, compressed or not. */
  readonly fileSize: number;
  /** The contents, to read in parts. A compressed section is decompressed whole. */
  open(): ByteSource;
}

interface SectionHeader {
  readonly nameOffset: number;
  readonly type: number;
  readonly flags: number;
  readonly address: bigint;
  readonly fileOffset: number;
  readonly size: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
}

interface Packing {
  readonly format: Compression;
  readonly plainByteLength: number;
  readonly headerSize: number;
}

/** Says that a section number did not fit in 16 bits and is stored elsewhere. */
export const SHN_XINDEX = 0xffff;

const [SHT_NULL, SHT_NOBITS] = [0, 8];
const [SHF_EXECINSTR, SHF_COMPRESSED] = [0x4, 0x800];
const COMPRESSIONS: Readonly<Record<number, Compression>> = { 1: "zlib", 2: "zstd" };
const MAX_NAME_BYTES = 2 ** 28;

export function readSections(source: ByteSource, header: Header): ElfSection[] {
  const place = header.sectionHeaders;
  if (place.byteOffset === 0) return [];
  const readHeaders = (count: number): SectionHeader[] =>
    readTable(source, header, { ...place, count }, (cursor) => readSectionHeader(cursor, header));
  // From 65,280 sections on, the count and the names' index move into the unused first entry.
  const headers = readHeaders(place.count || readHeaders(1)[0].size);
  const names = readNames(source, headers, header.namesSection === SHN_XINDEX ? headers[0]?.link : header.namesSection);
  return headers.map((entry, index) => new Section(source, header, entry, index, names[index]));
}

function readSectionHeader(cursor: Cursor, encoding: Encoding): SectionHeader {
  return {
    nameOffset: cursor.u32(),
    type: cursor.u32(),
    flags: Number(cursor.word(encoding.pointerSize) & 0xffff_ffffn),
    address: cursor.word(encoding.pointerSize),
    fileOffset: readSize(cursor, encoding),
    size: readSize(cursor, encoding),
    link: cursor.u32(),
    info: cursor.u32(),
    alignment: readSize(cursor, encoding),
  };
}

function readNames(source: ByteSource, headers: readonly SectionHeader[], namesSection = 0): string[] {
  if (namesSection === 0) return headers.map(() => "");
  const table = headers[namesSection];
  if (table === undefined) {
    const message = `the section names are said to be in section ${namesSection}, but there are ${headers.length}`;
    throw new FormatError({ code: "malformed", message });
  }
  const cursor = new Cursor(source.read(table.fileOffset, table.size), { baseOffset: table.fileOffset });
  // Names may overlap, so the table's size does not bound their total.
  let totalBytes = 0;
  return headers.map(({ nameOffset }) => {
    const name = cursor.seek(nameOffset, "a section's name").cString();
    totalBytes += name.length;
    if (totalBytes > MAX_NAME_BYTES) throw cursor.error("limit", "the section names pass the limit of 256 MiB");
    return decodeText(name);
  });
}

class Section implements ElfSection {
  readonly index: number;
  readonly name: string;
  readonly type: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
  readonly address: bigint;
  readonly executable: boolean;
  readonly hasBytes: boolean;
  readonly fileOffset: number;
  readonly fileSize: number;
  readonly #source: ByteSource;
  readonly #encoding: Encoding;
  readonly #size: number;
  readonly #compressed: boolean;

  constructor(source: ByteSource, encoding: Encoding, header: SectionHeader, index: number, name: string) {
    this.index = index;
    this.name = name;
    this.type = header.type;
    this.link = header.link;
    this.info = header.info;
    this.alignment = header.alignment;
    this.address = header.address;
    this.executable = (header.flags & SHF_EXECINSTR) !== 0;
    this.hasBytes = header.type !== SHT_NOBITS && header.type !== SHT_NULL;
    this.fileOffset = header.fileOffset;
    this.fileSize = this.hasBytes ? header.size : 0;
    this.#source = source;
    this.#encoding = encoding;
    this.#size = header.type === SHT_NULL ? 0 : header.size;
    this.#compressed = this.hasBytes && (header.flags & SHF_COMPRESSED) !== 0;
  }

  get byteLength(): number {
    return this.#compressed ? this.#readPacking().plainByteLength : this.#size;
  }

  read(): Uint8Array {
    const stored = this.#stored().read(0, this.fileSize);
    if (!this.#compressed) return stored;
    const { format, plainByteLength, headerSize } = this.#readPacking();
    return decompress(format, stored.subarray(headerSize), plainByteLength, { section: this.name });
  }

  open(): ByteSource {
    return this.#compressed ? toByteSource(this.read()) : this.#stored();
  }

  #stored(): ByteSource {
    const { name, fileOffset, fileSize } = this;
    const source = this.#source;
    if (fileSize === 0) return toByteSource(new Uint8Array(0));
    if (fileOffset + fileSize > source.byteLength) {
      throw new FormatError({
        code: "truncated",
        byteOffset: fileOffset,
        message: `truncated: ${name} ends at byte ${fileOffset + fileSize} but the file has ${source.byteLength}`,
        remedy: "Check that the file was written and copied whole.",
      });
    }
    const placeOf = (byteOffset: number, byteLength: number): number => {
      if (byteOffset >= 0 && byteOffset + byteLength <= fileSize) return fileOffset + byteOffset;
      const message = `truncated: ${byteOffset + byteLength} bytes are needed but the section has ${fileSize}`;
      throw new FormatError({ code: "truncated", byteOffset, section: name, message });
    };
    return {
      byteLength: fileSize,
      read: (byteOffset: number, byteLength: number): Uint8Array =>
        source.read(placeOf(byteOffset, byteLength), byteLength),
      readInto:
        source.readInto &&
        ((target, byteOffset): void => source.readInto?.(target, placeOf(byteOffset, target.length))),
    };
  }

  #readPacking(): Packing {
    const { littleEndian, pointerSize } = this.#encoding;
    const headerSize = 3 * pointerSize;
    const cursor = new Cursor(this.#stored().read(0, headerSize), { littleEndian, section: this.name });
    const type = cursor.u32();
    const format = COMPRESSIONS[type];
    if (format === undefined) throw cursor.seek(0).error("unsupported", `unknown compression type ${type}`);
    return { format, headerSize, plainByteLength: readSize(cursor.seek(pointerSize), this.#encoding) };
  }
}

/** The section that another's `sh_link` names. */
export function linkedSection(sections: readonly ElfSection[], from: ElfSection): ElfSection {
  const linked = sections[from.link];
  if (linked !== undefined) return linked;
  const message = `${from.name} refers to section ${from.link}, but there are ${sections.length}`;
  throw new FormatError({ code: "malformed", message });
}
